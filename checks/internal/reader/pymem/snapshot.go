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
	hashes     map[string]uint64
}

func (c *cpython) snapshot(m *memory, q Query, exists func(relative string) bool) (*Snapshot, error) {
	r := reading{heap: heap{m, c}, exists: exists, hashes: map[string]uint64{}}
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
		Modules:      r.modules(q),
		Optimize:     r.optimize(sys),
		Objects:      map[string]Object{},
	}
	s.AbsentEntries = r.absentEntries(sys, s.Path)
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

func (r reading) modules(q Query) map[string]Module {
	modules := map[string]Module{}
	if len(q.Modules) == 0 && !q.AllModules {
		return modules
	}
	if q.AllModules {
		r.learnHashes(q.Modules)
	}
	var notBefore time.Time
	for key, entry := range r.entries(r.tableOf(r.sysModules)) {
		name, ok := r.text(key)
		related := func(query string) bool {
			return pyname.Within(query, name) || pyname.Within(name, query) && looksLikeModuleName(name)
		}
		wanted := q.AllModules && looksLikeModuleName(name) || slices.ContainsFunc(q.Modules, related)
		if ok && wanted {
			modules[name] = r.module(entry, notBefore)
		}
		if name == "logging" {
			notBefore = r.moment(r.attribute(entry, "_startTime"))
		}
	}
	return modules
}

// learnHashes reads the packages of the named modules ahead of their turn, since they are the likeliest
// to have a __version__. Until hashedItem has met that name, it reads every key of every module.
func (r reading) learnHashes(named []string) {
	for _, name := range named {
		if entry := r.item(r.sysModules, pyname.Top(name)); entry != 0 {
			r.module(entry, time.Time{})
		}
	}
}

func (r reading) module(entry object, notBefore time.Time) Module {
	module := Module{Type: "module", IsModule: true, NotBefore: notBefore}
	stored := func(name string) object { return r.hashedItem(r.pointer(entry, moduleDict), name, r.hashes) }
	if !r.isBuiltin(r.typeOf(entry), "module") {
		module.Type, module.IsModule = r.typeName(entry), r.isModule(entry)
		stored = func(name string) object { return r.attribute(entry, name) }
	}
	module.File, module.Path = r.path(stored("__file__")), r.paths(stored("__path__"))
	if version, _ := r.text(stored("__version__")); looksLikeVersion(version) {
		module.Version = version
	}
	return module
}

func (r reading) absentEntries(sys object, path []string) (absent []string) {
	for key, finder := range r.entries(r.tableOf(r.item(sys, "path_importer_cache"))) {
		if !r.isBuiltin(r.typeOf(finder), "NoneType") {
			continue
		}
		if entry, ok := r.text(key); ok && slices.Contains(path, entry) {
			absent = append(absent, entry)
		}
	}
	return absent
}

func (h heap) optimize(sys object) int {
	const place, highest = 3, 2
	flags := h.elements(h.item(sys, "flags"))
	if len(flags) <= place || !h.is(flags[place], isInt) {
		return 0
	}
	if _, digits := h.intShape(flags[place]); digits == 0 {
		return 0
	}
	return int(min(h.u32(h.field(flags[place], intDigits)), highest))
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
