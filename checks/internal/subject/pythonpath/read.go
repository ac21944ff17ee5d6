package pythonpath

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/parallel"
)

// maxHidden bounds the names that are looked up for each entry.
const maxHidden = 100

// Read examines the PYTHONPATH of env. The launch is used only if it is usable.
func Read(r *core.Readers, env process.Environment, l python.Launch, usable bool, allowed []string, module string) *Pollution {
	p := &Pollution{Environment: env, Module: module, Heirs: readHeirs(r, env)}
	var kept, names []string
	for _, written := range env.Env.List("PYTHONPATH") {
		entry := PathEntry{Dir: files.JoinAsText(cmp.Or(l.Cwd, env.Cwd), written), Empty: written == ""}
		entry.Gone = !r.Files.Exists(entry.Dir) && (env.Of == nil || !env.Of.Foreign)
		entry.Allowed = slices.ContainsFunc(allowed, func(dir string) bool { return r.Files.Same(dir, entry.Dir) })
		if entry.Allowed {
			kept = append(kept, entry.Dir)
		} else if len(names) < 10*maxHidden {
			entry.modules = modulesIn(r.Files, entry.Dir)
		}
		p.Entries, names = append(p.Entries, entry), append(names, entry.modules...)
	}
	if !usable {
		return p
	}
	clean := l
	clean.Env = l.Env.With(host.Env{"PYTHONPATH": strings.Join(kept, string(filepath.ListSeparator))})
	if module == "" {
		// A shell passes it on to scripts too, which do not have the current directory anyway.
		if env.Of == nil && l.Script == "" && !l.Kernel {
			clean.Options += "P"
		}
		p.Clean = interpreter.Read(r, clean, names...)
	} else {
		with := parallel.Start(func() *imports.Import { return imports.Read(r, l, module) })
		p.Clean = interpreter.Read(r, clean, append(names, module)...)
		p.Without, p.With = imports.ReadIn(r, p.Clean, module), with()
	}
	if p.Clean.Err == nil {
		for i := range p.Entries {
			p.Entries[i].relateTo(r.Files, p.Clean.Resolution)
		}
	}
	return p
}

func modulesIn(fsys *files.FS, dir string) []string {
	var modules []string
	for _, name := range fsys.Names(dir) {
		if module := pyname.OfFile(name); module != "" && !strings.HasPrefix(module, "__") {
			modules = append(modules, module)
		} else if pyname.IsIdentifier(name) && fsys.Exists(filepath.Join(dir, name, "__init__.py")) {
			modules = append(modules, name)
		}
	}
	return slices.Compact(modules[:min(len(modules), maxHidden)])
}

func (e *PathEntry) relateTo(fsys *files.FS, clean *python.Resolution) {
	e.Redundant = slices.ContainsFunc(clean.Dirs(), func(dir string) bool { return fsys.Same(dir, e.Dir) })
	if version := python.VersionIn(e.Dir); version != python.Minor(clean.Version) {
		e.ForPython = version
	}
	for _, module := range e.modules {
		c := clean.Lookups[module].Last().Winner()
		if c == nil || c.Kind == python.BuiltIn || c.Kind == python.Frozen {
			continue
		}
		if c.Finder != "" && e.Redundant {
			continue // the finder already wins against this entry, as setuptools' does for distutils
		}
		precedesEntry := c.From(python.FromCwd, python.FromScript)
		if !precedesEntry && !fsys.Same(filepath.Dir(fsys.Real(c.Place())), e.Dir) {
			e.Hides = append(e.Hides, module)
		}
	}
}

// readOwnParent returns the process that the user started selfcheck from. That is above
// a runner, and above the shells between, which have the PATH that the runner made.
func readOwnParent(r *core.Readers) int {
	pid := os.Getppid()
	for inRunner := r.Host.RunnerPath != ""; inRunner; {
		parent := process.Read(r, pid)
		if parent.Err != nil {
			break
		}
		pid, inRunner = parent.PPID, parent.Env["PATH"] == r.Host.RunnerPath
	}
	return pid
}

// readHeirs walks up the parents while they have the same PYTHONPATH.
func readHeirs(r *core.Readers, env process.Environment) []process.Ancestor {
	var heirs []process.Ancestor
	var pid int
	if env.Of != nil {
		pid = env.Of.PPID
	} else {
		pid = readOwnParent(r)
	}
	for len(heirs) < process.MaxParents {
		parent := process.Read(r, pid)
		if parent.Err != nil || process.ReadEnvironment(r, parent).Env["PYTHONPATH"] != env.Env["PYTHONPATH"] {
			break
		}
		heirs, pid = append(heirs, parent.AsAncestor()), parent.PPID
	}
	return heirs
}
