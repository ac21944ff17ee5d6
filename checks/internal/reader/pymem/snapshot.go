package pymem

import (
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/host"
)

// reading is one pass over an interpreter.
type reading struct {
	heap
	sysModules object
	exists     func(relative string) bool
}

func (c *cpython) snapshot(m *memory, q Query, exists func(relative string) bool) (*Snapshot, error) {
	r := reading{heap: heap{m, c}, exists: exists}
	sys, err := r.findSys()
	if err != nil {
		return nil, err
	}
	r.sysModules = r.item(sys, "modules")
	s := &Snapshot{
		Version:      r.version(sys),
		FreeThreaded: c.freeThreaded,
		Executable:   r.path(r.item(sys, "executable")),
		Prefix:       r.path(r.item(sys, "prefix")),
		Path:         r.paths(r.item(sys, "path")),
		MainFile:     r.path(r.attribute(r.item(r.sysModules, "__main__"), "__file__")),
		Modules:      r.modules(q.Modules),
		Objects:      map[string]Object{},
	}
	for _, query := range q.Objects {
		s.Objects[query] = r.follow(query)
	}
	s.Environ, s.HasEnviron = r.environ(q.Variables)
	if m.err != nil {
		return nil, m.err
	}
	return s, nil
}

func (r reading) path(o object) string {
	if text, _ := r.text(o); looksLikePath(text, r.exists) {
		return text
	}
	return ""
}

func (r reading) paths(list object) (paths []string) {
	for _, entry := range r.elements(list) {
		if text, ok := r.text(entry); ok && (text == "" || looksLikePath(text, r.exists)) {
			paths = append(paths, text)
		}
	}
	return paths
}

func (r reading) typeName(o object) string { return plainTypeName(r.nameOf(r.typeOf(o))) }

func (r reading) modules(queried []string) map[string]Module {
	modules := map[string]Module{}
	if len(queried) == 0 {
		return modules
	}
	var notBefore time.Time
	for key, entry := range r.entries(r.tableOf(r.sysModules)) {
		name, ok := r.text(key)
		related := func(query string) bool {
			return pyname.Within(query, name) || pyname.Within(name, query) && looksLikeModuleName(name)
		}
		if ok && slices.ContainsFunc(queried, related) {
			modules[name] = r.module(entry, notBefore)
		}
		if name == "logging" {
			notBefore = r.moment(r.attribute(entry, "_startTime"))
		}
	}
	return modules
}

func (r reading) module(entry object, notBefore time.Time) Module {
	module := Module{Type: r.typeName(entry), IsModule: r.isModule(entry), File: r.path(r.attribute(entry, "__file__")), NotBefore: notBefore}
	if version, _ := r.text(r.attribute(entry, "__version__")); looksLikeVersion(version) {
		module.Version = version
	}
	module.Path = r.paths(r.attribute(entry, "__path__"))
	return module
}

func (r reading) follow(query string) Object {
	module, path, _ := strings.Cut(query, ":")
	current := r.item(r.sysModules, module)
	if current == 0 {
		return Object{Missing: module}
	}
	for part := range strings.FieldsFuncSeq(path, func(c rune) bool { return c == '.' }) {
		next := r.attribute(current, part)
		if next == 0 {
			next = r.item(current, part)
		}
		if current = next; current == 0 {
			return Object{Missing: part}
		}
	}
	return Object{Found: true, Type: r.typeName(current), Address: uint64(current)}
}

func (r reading) environ(names []string) (env host.Env, ok bool) {
	data := r.attribute(r.attribute(r.item(r.sysModules, "os"), "environ"), "_data")
	if !r.is(data, isDict) {
		return nil, false
	}
	env = host.Env{}
	for key, value := range r.entries(r.tableOf(data)) {
		if name, ok := r.byteString(key); ok && slices.Contains(names, name) {
			// A value that cannot be read must not pass for one that is unset.
			if env[name], ok = r.byteString(value); !ok {
				return nil, false
			}
		}
	}
	return env, true
}
