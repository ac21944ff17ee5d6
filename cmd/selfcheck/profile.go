package main

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"selfcheck/checks"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
	"selfcheck/report"
)

const profileName = ".selfcheck.toml"

// A profile holds defaults by assertion.
type profile map[string]checks.Defaults

func readProfile(origin checks.Origin) (profile, error) {
	doc, err := tomlfile.Read(origin.File)
	if syntax, ok := errors.AsType[*files.SyntaxError](err); ok {
		return nil, usage(say("%s, line %s, is not %s", origin.Describe(), report.Number(syntax.Line), report.Name(syntax.Want)),
			say(`values are quoted, as in subject = "acme"; a Windows path takes single quotes`))
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, usage(say("%s cannot be read: %s", origin.Describe(), report.Name(failed.Err.Error())), say("repair or remove it"))
	}
	return parseProfile(doc, origin)
}

// parseProfile checks every table, so that a slip shows before the day it matters.
func parseProfile(doc tomlfile.Table, origin checks.Origin) (profile, error) {
	p := profile{}
	for _, name := range doc.Keys() {
		check := assertion(strings.ToLower(name))
		if _, repeated := p[strings.ToLower(name)]; check == nil || doc.Table(name) == nil || repeated {
			hint := say("put each key under its assertion, such as [import], once")
			if guess := closest(name, assertionNames()); guess != "" && check == nil {
				hint = say("did you mean [%s]?", report.Name(guess))
			}
			return nil, usage(say(`%s: "%s" is not the table of an assertion`, origin.Describe(), report.Prose(name)), hint)
		}
		defaults, err := parseTable(check, doc.Table(name), origin)
		if err != nil {
			return nil, err
		}
		p[check.Name] = defaults
	}
	return p, nil
}

// profileKeys are all that a file may set. A cloned file must never be able to switch redaction off.
func profileKeys(check *checks.Check) []checks.Flag {
	keys := slices.DeleteFunc(slices.Clone(check.Flags), func(flag checks.Flag) bool { return !flag.InProfile })
	if check.Subject != "" {
		keys = append(keys, checks.Flag{Name: checks.SubjectKey})
	}
	return keys
}

func parseTable(check *checks.Check, table tomlfile.Table, origin checks.Origin) (checks.Defaults, error) {
	d := checks.Defaults{Flags: map[string][]string{}, Origin: origin}
	allowed := profileKeys(check)
	var names []string
	for _, key := range allowed {
		names = append(names, key.Name)
	}
	for _, written := range table.Keys() {
		where := say(`%s: "%s" in [%s]`, origin.Describe(), report.Prose(written), report.Name(check.Name))
		name, values := strings.ReplaceAll(strings.ToLower(written), "_", "-"), table.Strings(written)
		list, isList := table[written].([]any)
		switch i := slices.Index(names, name); {
		case i < 0 && closest(name, names) != "":
			return d, usage(say("%s is not a key", where), say("did you mean %s?", report.Name(closest(name, names))))
		case i < 0:
			return d, usage(say("%s is not a key", where), say("a profile may set only: %s", report.Name(strings.Join(names, ", "))))
		case d.Flags[name] != nil:
			return d, usage(say("%s is set twice", where), say("keep one spelling"))
		case isList && !allowed[i].Repeats:
			return d, usage(say("%s is a list", where), say("give it one quoted value"))
		case isList && len(values) != len(list), !isList && len(values) == 0, slices.Contains(values, ""):
			return d, usage(say("%s is empty, or not a string", where), say(`quote it, as in expect-version = "1.10"`))
		}
		d.Flags[name] = values
	}
	d.Subject = strings.Join(d.Flags[checks.SubjectKey], "")
	delete(d.Flags, checks.SubjectKey)
	return d, nil
}

//go:embed profiles/*.toml
var builtInFiles embed.FS

// A builtIn is a profile for a runtime with a venv in a well-known place. Its
// file has one table more than a user's: [builtin] lists the places, first
// choice first, and the stamp that each distribution's installer keeps there.
type builtIn struct {
	name   string
	doc    tomlfile.Table
	venv   string
	stamps map[string]string
}

func builtIns(h *host.Host) []builtIn {
	var all []builtIn
	entries, _ := builtInFiles.ReadDir("profiles") // a test reads these same files
	for _, entry := range entries {
		text, _ := builtInFiles.ReadFile("profiles/" + entry.Name())
		b := builtIn{name: strings.TrimSuffix(entry.Name(), ".toml"), stamps: map[string]string{}}
		b.doc, _ = tomlfile.Parse(entry.Name(), string(text))
		b.venv = chooseVenv(h, b.doc.Strings("builtin", "venvs"))
		for _, distribution := range b.doc.Keys("builtin", "stamps") {
			b.stamps[distribution] = b.doc.String("builtin", "stamps", distribution)
		}
		delete(b.doc, "builtin")
		all = append(all, b)
	}
	return all
}

// chooseVenv returns the first place that exists, or that a variable names outright.
func chooseVenv(h *host.Host, places []string) string {
	var first string
	for _, place := range places {
		variable, rest, _ := strings.Cut(place, "/")
		if strings.HasPrefix(variable, "$") && h.Env[variable[1:]] == "" {
			continue
		}
		venv := h.Abs(os.Expand(place, func(name string) string { return h.Env[name] }))
		if rest == "" || files.IsDir(venv) {
			return venv
		}
		first = cmp.Or(first, venv)
	}
	return first
}

func (b builtIn) profile(unasked bool) (profile, error) {
	p, err := parseProfile(b.doc, checks.Origin{BuiltIn: b.name, Unasked: unasked})
	for name, defaults := range p {
		if slices.ContainsFunc(assertion(name).Flags, func(flag checks.Flag) bool { return flag.Name == "python" }) {
			defaults.Flags["python"] = []string{b.venv}
		}
	}
	return p, err
}
