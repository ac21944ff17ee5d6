package load

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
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
	// The guess is never waited for, since a finder may hang on a module that does not arrive.
	var likely atomic.Pointer[interpreter.Interpreter]
	parallel.Prefetch(func() { likely.Store(anticipate(r, q)) })
	l.Result, l.Err = pyload.Load(r.Ctx, r.Runner, q.Interpreter.Resolution, env, q.Targets...)
	if l.Err != nil {
		return l
	}
	modules := slices.DeleteFunc(slices.Clone(l.Modules), func(m *pyload.LoadedModule) bool {
		return m.Name == "" || isStandard(q.Interpreter.Resolution, m.File)
	})
	readOwners(r, l, modules)
	readArrivals(r, l, modules, likely.Load())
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
