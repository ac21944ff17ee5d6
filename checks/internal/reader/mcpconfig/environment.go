package mcpconfig

import (
	"maps"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/envfile"
	"selfcheck/internal/host"
	"selfcheck/internal/words"
)

func (l *launcher) environment() {
	rule := l.client.env
	env := l.inherited()
	for name, value := range rule.added {
		env[name] = strings.NewReplacer("{dir}", l.workspace, "{name}", l.Name).Replace(value)
	}
	if b := l.def.bundle; b != nil {
		maps.Copy(env, host.Env(b.variables).Only(l.dialect.pluginRoot))
	}
	l.forward(env)

	own := l.envFile()
	written := asObject(l.parts.env.value)
	for i, name := range sortedKeys(written) {
		l.auditor.Named(audit.InVariable, name, i+1, asText(written[name]), l.resolverFor(envField))
		key := l.variableKey(name)
		if written[name] == nil {
			delete(env, key)
			delete(own, key)
			continue
		}
		own[key] = l.expand(asText(written[name]), envField)
	}
	for i, name := range sortedKeys(own) {
		if slices.Contains(rule.refused, name) {
			l.server.IgnoredEnv = append(l.server.IgnoredEnv, name)
			continue
		}
		l.server.EntryEnv = append(l.server.EntryEnv, audit.ShownName(name, i+1))
		if name == "PATH" && rule.appendPath {
			own[name] = l.joinPath(env[name], own[name])
		}
		env[name] = own[name]
	}
	if first := l.leadingPath(); len(first) > 0 {
		env["PATH"] = l.joinPath(append(first, env["PATH"])...)
	}
	l.server.Env, l.server.ClientEnv, l.server.EnvVerified = env, l.Env, rule.verified
}

// clientEnv returns the client's environment once it has read its settings.
func (s *search) clientEnv(c *client, d *definition) host.Env {
	own := host.Env{}
	for _, template := range c.env.settings {
		for _, at := range s.locateFor(d, template) {
			doc := s.load(at, c.format)
			if doc.err != nil {
				continue
			}
			for name, value := range asObject(doc.at("env")) {
				s.secrets.AddFrom(name, asText(value))
				if _, set := own[name]; !set {
					own[name] = asText(value)
				}
			}
		}
	}
	return s.Env.With(own)
}

func (l *launcher) inherited() host.Env {
	rule := l.client.env
	switch {
	case rule.onlyIf != "" && !words.In(strings.ToLower(l.Env[rule.onlyIf]), "1 true yes on"):
	case l.GOOS == "windows" && rule.onlyWindows != nil:
		return l.Env.Only(rule.onlyWindows...)
	case rule.only != nil:
		return l.Env.Only(rule.only...)
	}
	env := l.Env.With(nil)
	maps.DeleteFunc(env, func(name, _ string) bool {
		return slices.Contains(rule.droppedNames, name) ||
			slices.ContainsFunc(rule.dropped, func(word string) bool { return strings.Contains(strings.ToUpper(name), word) })
	})
	return env
}

// forward adds the variables that the entry asks for by name.
func (l *launcher) forward(env host.Env) {
	sc := &l.client.schema
	for _, list := range []string{sc.forward, sc.stored} {
		for i, item := range asList(dig(l.def.fields, list)) {
			name := asText(item) + asText(asObject(item)["name"])
			l.byVariable(audit.InVariable, name, i+1, name, list == sc.stored)
			maps.Copy(env, l.Env.Only(name))
		}
	}
}

func (l *launcher) envFile() host.Env {
	name := l.client.schema.envFile
	written := asText(dig(l.def.fields, name))
	if written == "" {
		return host.Env{}
	}
	item := l.auditor.FileField(name, written, l.resolverFor(otherField))

	path := l.abs(l.workspace, l.expand(written, otherField))
	env, err := envfile.Read(l.Files, path)
	if err != nil {
		// A path with a reference left in it may not be the one that the client opens.
		l.missing(path, name, err, !slices.ContainsFunc(item.References, func(r audit.Reference) bool { return r.Prompted || r.Unset }))
	}
	for name, value := range env {
		l.secrets.AddFrom(name, value)
	}
	l.server.Foreign.AddVariables(l.Files, env)
	return env.With(nil)
}

func (l *launcher) leadingPath() []string {
	name := l.client.env.pathFirst
	if name == "" {
		return nil
	}
	dirs := asTexts(l.def.doc.at(name))
	for i, dir := range dirs {
		dirs[i] = l.expandTilde(dir)
	}
	return dirs
}

func (l *launcher) joinPath(lists ...string) string {
	separator := ":"
	if l.GOOS == "windows" {
		separator = ";"
	}
	return strings.Join(slices.DeleteFunc(lists, func(list string) bool { return list == "" }), separator)
}

// variableKey spells a name as host.Env does on this system.
func (l *launcher) variableKey(name string) string {
	if l.GOOS == "windows" {
		return strings.ToUpper(name)
	}
	return name
}
