package load

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// ReadPython loads the code, and looks into what arrived.
func ReadPython(r *core.Readers, q PythonQuestion) *PythonLoad {
	launch := q.Interpreter.Launch
	env := ReadEnvironment(r, launch.Env)
	if home := r.Runner.Account().Home; !launch.Foreign && home != "" {
		env["HOME"] = home // under sudo, as for the plain probe
	}
	l := &PythonLoad{PythonQuestion: q, Owners: map[string]*dist.Dist{}}
	parallel.Prefetch(func() { anticipate(r, q) })
	l.Result, l.Err = pyload.Load(r.Ctx, r.Runner, q.Interpreter.Resolution, env, q.Targets...)
	if l.Err != nil {
		return l
	}
	modules := slices.DeleteFunc(slices.Clone(l.Modules), func(m *pyload.LoadedModule) bool {
		return m.Name == "" || isStandard(q.Interpreter.Resolution, m.File)
	})
	readOwners(r, l, modules)
	readArrivals(r, l, modules)
	l.Doubles = readDoubles(r.Files, modules)
	l.Native = readNative(r.Files, l)
	if involved := l.involved(); len(involved) > 0 {
		l.Requirements = requirements.ReadClosure(r, q.Interpreter, involved[0].Release())
	}
	return l
}

func isStandard(resolved *python.Resolution, file string) bool {
	return !dist.InSite(file) && slices.ContainsFunc(resolved.Path, func(entry python.Entry) bool {
		return entry.Source == python.FromStdlib && files.Within(file, entry.Dir)
	})
}

// readOwners finds the distributions that list the loaded files.
func readOwners(r *core.Readers, l *PythonLoad, modules []*pyload.LoadedModule) {
	dirs, related := l.Interpreter.DirsBeyondStdlib(), map[string][]*dist.Dist{}
	for _, m := range modules {
		top := pyname.Top(m.Name)
		if _, known := related[top]; !known {
			related[top] = r.Dists.Related(dirs, top)
		}
		if i := slices.IndexFunc(related[top], func(d *dist.Dist) bool { return d.Lists(m.File) }); i >= 0 {
			l.own(m.File, related[top][i])
		}
	}
}

func (l *PythonLoad) own(file string, d *dist.Dist) {
	l.Owners[file] = d
	if !slices.Contains(l.Dists, d) {
		l.Dists = append(l.Dists, d)
	}
}

// anticipate reads, while the child loads, the records of the distributions that will most likely arrive.
func anticipate(r *core.Readers, q PythonQuestion) {
	dirs := q.Interpreter.DirsBeyondStdlib()
	for _, module := range q.Judged {
		for _, d := range r.Dists.Related(dirs, pyname.Top(module)) {
			if !d.Claims(module) {
				continue
			}
			for _, release := range requirements.ReadClosure(r, q.Interpreter, d.Release()).Releases {
				for _, provided := range release.Load().Modules() {
					r.Dists.Related(dirs, pyname.Top(provided))
				}
			}
		}
	}
}

// readArrivals asks the plain probe about each outermost module, and about each other one that
// is not just as it was installed. The rules of import have nothing to say of the rest.
func readArrivals(r *core.Readers, l *PythonLoad, modules []*pyload.LoadedModule) {
	var asked, installed []*pyload.LoadedModule
	owners, hasFile := maps.Clone(l.Owners), map[string]bool{}
	for _, m := range modules {
		outermost := !hasFile[pyname.Parent(m.Name)] // below a namespace package too
		switch owned := owners[m.File] != nil; {
		case hasFile[m.Name], owned && slices.Contains(l.Judged, m.Name):
		case outermost || !owned:
			asked = append(asked, m)
		case filepath.Ext(m.File) != ".so": // hashing these would take longer than loading them
			installed = append(installed, m)
		}
		hasFile[m.Name] = true
	}
	altered := parallel.Start(func() []*pyload.LoadedModule {
		return slices.DeleteFunc(installed, func(m *pyload.LoadedModule) bool {
			differs, _ := owners[m.File].Altered(m.File) // a file that cannot be read is not known to be altered
			return !differs
		})
	})
	if resolveArrivals(r, l, asked, missingModule(l.Failure)); l.Err == nil {
		resolveArrivals(r, l, altered(), "")
	}
}

// missingModule returns the module that a failure, which may be nil, could not find, or "".
func missingModule(f *pyload.Failure) string {
	switch {
	case f == nil || f.Module == "":
	case f.Kind == pyload.MissingModule:
		return f.Module
	case f.Kind == pyload.MissingName && pyname.IsIdentifier(f.Symbol):
		return f.Module + "." + f.Symbol // from a import b may mean the module a.b
	}
	return ""
}

// resolveArrivals runs the plain probe for some loaded modules, and for a missing one unless that is "".
func resolveArrivals(r *core.Readers, l *PythonLoad, asked []*pyload.LoadedModule, missing string) {
	var names []string
	for _, m := range asked {
		names = append(names, m.Name)
	}
	if missing != "" {
		names = append(names, missing)
	}
	if len(names) == 0 {
		return
	}
	in, all := imports.ReadAll(r, l.Interpreter.Launch, names...)
	if l.Err = in.Err; l.Err != nil {
		return
	}
	for i, m := range asked {
		if found := all[i].Found; found != nil {
			diverted := !r.Files.Same(found.Origin, m.File)
			l.Arrivals = append(l.Arrivals, Arrival{m, all[i], diverted})
			if !diverted && found.Owner != nil {
				l.own(m.File, found.Owner)
			}
		}
	}
	if len(all) > len(asked) && all[len(asked)].Found == nil {
		l.Missing = all[len(asked)]
	}
}

// readDoubles looks only at source files, since one extension may hold many modules.
func readDoubles(fsys *files.FS, modules []*pyload.LoadedModule) []Double {
	var doubles []Double
	byFile, realDirs := map[string]int{}, map[string]string{}
	for _, m := range modules {
		if !m.Complete || filepath.Ext(m.File) != ".py" {
			continue
		}
		dir, name := filepath.Split(m.File)
		if realDirs[dir] == "" {
			realDirs[dir] = fsys.Real(dir)
		}
		file := filepath.Join(realDirs[dir], name)
		if i, seen := byFile[file]; !seen {
			byFile[file], doubles = len(doubles), append(doubles, Double{file, []string{m.Name}})
		} else if !slices.Contains(doubles[i].Names, m.Name) {
			doubles[i].Names = append(doubles[i].Names, m.Name)
		}
	}
	// setuptools offers its copy of distutils under both names.
	return slices.DeleteFunc(doubles, func(d Double) bool { return len(d.Names) < 2 || strings.Contains(d.File, "/setuptools/_distutils/") })
}
