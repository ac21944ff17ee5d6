package mcpconfig

import (
	"cmp"
	"slices"
	"strings"
)

// part is a field of an entry, under the name that it has there.
type part struct {
	name  string
	value any
}

// parts are the fields of an entry that decide a launch.
type parts struct{ command, args, env, url, headers part }

func (sc *schema) parts(fields map[string]any) parts {
	pick := func(names []string, usual string) part {
		for _, name := range names {
			if value := dig(fields, name); value != nil {
				return part{name, value}
			}
		}
		if len(names) > 0 {
			return part{name: names[len(names)-1]}
		}
		return part{usual, fields[usual]}
	}
	p := parts{pick(sc.command, "command"), pick(sc.args, "args"), pick(sc.env, "env"), pick(sc.url, "url"), pick(sc.headers, "headers")}
	if list, ok := p.command.value.([]any); ok && len(list) > 0 {
		p.command.value, p.args = list[0], part{p.command.name, list[1:]}
	}
	return p
}

// isBuiltin reports whether an entry may do without command and URL.
func (sc *schema) isBuiltin(fields map[string]any) bool {
	return slices.ContainsFunc(sc.builtin, func(sign string) bool {
		name, want, exact := strings.Cut(sign, "=")
		return fields[name] != nil && (!exact || fields[name] == want)
	})
}

// disabled reads the switch of the highest definition that has one.
func (sc *schema) disabled(loaded []*definition) *Off {
	for _, d := range loaded {
		on, off := dig(d.fields, sc.onSwitch), dig(d.fields, sc.offSwitch)
		switch {
		case on == false:
			return &Off{Reason: Disabled, File: d.file, Field: sc.onSwitch, Verified: sc.verified}
		case off == true:
			return &Off{Reason: Disabled, File: d.file, Field: sc.offSwitch, Verified: sc.verified}
		case on != nil || off != nil:
			return nil
		}
	}
	return nil
}

// rejection says which field keeps the client from taking an entry, if one does.
func (sc *schema) rejection(d *definition, server *Server) *Off {
	reject := func(name, want string, verified bool) *Off {
		return &Off{Reason: RejectedEntry, File: d.file, Field: name, Want: want, Verified: verified}
	}
	if server.Builtin || d.curated {
		return nil
	}
	p := sc.parts(d.fields)
	_, commandIsList := d.fields[p.command.name].([]any)
	_, argsIsList := p.args.value.([]any)
	var own fault
	if sc.fault != nil {
		own = sc.fault(d.fields)
	}
	notString := func(value any) bool { return !isString(value) }
	switch {
	case dig(d.fields, sc.forbidden) != nil:
		return reject(sc.forbidden, sc.bearerVariable, sc.verified)
	case cmp.Or(asText(p.command.value), asText(p.url.value)) == "":
		return reject(p.command.name, "a command or a URL", sc.verified)
	case p.command.value != nil && sc.commandIsList && !commandIsList:
		return reject(p.command.name, "a list", sc.verified)
	case commandIsList && !sc.commandIsList:
		return reject(p.command.name, "a string", sc.verified)
	case p.args.value != nil && !argsIsList:
		return reject(p.args.name, "a list", sc.verified)
	case p.env.value != nil && asObject(p.env.value) == nil:
		return reject(p.env.name, "a map", sc.verified)
	case own.field != "":
		return reject(own.field, own.want, true)
	case sc.stringsOnly == 0:
		return nil
	case slices.ContainsFunc(asList(p.args.value), notString):
		return reject(p.args.name, "strings only", sc.stringsOnly == verified)
	}
	for _, value := range asObject(p.env.value) {
		if notString(value) {
			return reject(p.env.name, "strings only", sc.stringsOnly == verified)
		}
	}
	return nil
}
