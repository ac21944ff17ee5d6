package load

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/internal/parallel"
)

// anticipate asks the plain probe, while the child loads, about the modules that
// will most likely arrive: those of the requirements. It returns nil if there are none.
func anticipate(r *core.Readers, q PythonQuestion) *interpreter.Interpreter {
	var likely []string
	for _, module := range q.Judged {
		for _, d := range r.Dists.Related(q.Interpreter.DirsBeyondStdlib(), pyname.Top(module)) {
			if !d.Claims(module) {
				continue
			}
			for _, required := range requirements.ReadClosure(r, q.Interpreter, d.Release()).Releases[1:] {
				likely = append(likely, required.Load().Modules()...)
			}
		}
	}
	if len(likely) == 0 {
		return nil
	}
	return interpreter.Read(r, q.Interpreter.Launch, pyname.Outermost(likely)...)
}

// readArrivals asks the plain probe about each outermost module, and about each other one that
// is not just as it was installed. The rules of import have nothing to say of the rest.
func readArrivals(r *core.Readers, l *PythonLoad, modules []*pyload.LoadedModule, likely *interpreter.Interpreter) {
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
	altered := parallel.Start(func() []*pyload.LoadedModule { return findAltered(installed, owners) })
	if resolveArrivals(r, l, asked, missingModule(l.Failure), likely); l.Err == nil {
		resolveArrivals(r, l, altered(), "", nil)
	}
}

// findAltered returns the modules whose files differ from their owners' records.
func findAltered(modules []*pyload.LoadedModule, owners map[string]*dist.Dist) []*pyload.LoadedModule {
	altered := make([]*pyload.LoadedModule, len(modules))
	var workers parallel.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range modules {
		workers.Go(func() error {
			if differs, _ := owners[m.File].Altered(m.File); differs {
				altered[i] = m
			}
			return nil
		})
	}
	_ = workers.Wait() // a file that cannot be read is not known to be altered
	return slices.DeleteFunc(altered, func(m *pyload.LoadedModule) bool { return m == nil })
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

// resolveArrivals applies the plain probe to some loaded modules, and to a missing one unless
// that is "". An earlier answer, which may be nil, stands in for it if it covers them all.
func resolveArrivals(r *core.Readers, l *PythonLoad, asked []*pyload.LoadedModule, missing string, earlier *interpreter.Interpreter) {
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
	in := earlier
	if !covers(in, names) {
		in = interpreter.Read(r, l.Interpreter.Launch, names...)
	}
	if l.Err = in.Err; l.Err != nil {
		return
	}
	for _, m := range asked {
		im := imports.ReadIn(r, in, m.Name)
		if im.Found == nil {
			continue
		}
		diverted := !r.Files.Same(im.Found.Origin, m.File)
		l.Arrivals = append(l.Arrivals, Arrival{m, im, diverted})
		if !diverted && im.Found.Owner != nil {
			l.own(m.File, im.Found.Owner)
		}
	}
	if missing == "" {
		return
	}
	if im := imports.ReadIn(r, in, missing); im.Found == nil {
		l.Missing = im
	}
}

func covers(in *interpreter.Interpreter, modules []string) bool {
	return in != nil && in.Err == nil && !slices.ContainsFunc(modules, func(module string) bool { return in.Lookups[module] == nil })
}
