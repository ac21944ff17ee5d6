package install

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/internal/files"
)

// ReadDistribution finds an install by its own name or by an import name.
func ReadDistribution(r *core.Readers, l python.Launch, name string) *Distribution {
	// A guess at the modules saves starting the interpreter a second time.
	modules := []string{importName(name)}
	guess := findInstalls(r, dist.SitesUnder(r.Files, python.PrefixOf(l.Interpreter)), name)
	if len(guess) > 0 && guess[0].Kind == dist.Editable {
		// git and the interpreter are the two long waits of the check, so they run side by side.
		r.WhileChildRuns(func() { checkout.ReadStatus(r, checkout.ReadPlace(r, guess[0].Source)) })
		modules = slices.Concat(modules, editableModules(guess[0]), frozenModules(r, guess[0]))
	}
	if len(guess) > 0 {
		modules = append(modules, entryModules(guess[0])...)
	}
	r.WhileChildRuns(func() { requirements.Anticipate(r, l, name) })
	d := &Distribution{Name: name, Interpreter: interpreter.Read(r, l, modules...)}
	if d.Interpreter.Err != nil {
		return d
	}
	found := findInstalls(r, d.Interpreter.Dirs(), name)
	if len(namesOf(found)) != 1 {
		d.Import = imports.ReadIn(r, d.Interpreter, modules[0])
		if c := d.Import.Found; c != nil && c.Owner != nil && c.Owner.Kind != dist.Leftover {
			found = findInstalls(r, d.Interpreter.Dirs(), c.Owner.Name)
		}
	}
	if names := namesOf(found); len(names) == 1 {
		d.Dist, d.Namesakes = found[0], found[1:]
	} else {
		d.Sharers = names
	}
	if len(found) == 0 {
		d.Denied = imports.DeniedOnPath(r.Files, d.Interpreter)
		d.Local = localProject(r, l.Cwd, name)
		d.NoPackage = d.Local != nil && d.Local.IsApplication()
	}
	d.Current, d.MayHaveMovedTo = currentProject(r, l.Cwd, d.Dist)
	return d
}

func importName(name string) string {
	if pyname.IsModule(name) {
		return name
	}
	return pyname.Identifier(name)
}

func findInstalls(r *core.Readers, dirs []string, name string) []*dist.Dist {
	isLeftover := func(d *dist.Dist) bool { return d.Kind == dist.Leftover }
	if named := slices.DeleteFunc(r.Dists.Named(dirs, name), isLeftover); len(named) > 0 {
		return named
	}
	module := importName(name)
	overlaps := func(own string) bool { return pyname.Within(module, own) || pyname.Within(own, module) }
	return slices.DeleteFunc(r.Dists.Related(dirs, pyname.Top(module)), func(d *dist.Dist) bool {
		return isLeftover(d) || !d.Claims(module) && !slices.ContainsFunc(editableModules(d), overlaps)
	})
}

func namesOf(dists []*dist.Dist) []string {
	var names []string
	for _, d := range dists {
		if !slices.ContainsFunc(names, func(name string) bool { return pyname.Same(name, d.Name) }) {
			names = append(names, d.Name)
		}
	}
	return names
}

func currentProject(r *core.Readers, cwd string, d *dist.Dist) (current *project.Python, mayHaveMovedTo []string) {
	here := checkout.ReadPlace(r, cwd)
	if d == nil || here.Installed {
		return nil, nil
	}
	// The nearest project may be only a part of this one, such as its docs or an example.
	for dir := range files.Upwards(here.Real) {
		if p := project.At(r.Files, dir); isProjectOf(p, d) {
			return p, nil
		}
		if r.Files.Exists(filepath.Join(dir, ".git")) {
			break
		}
	}
	return imports.TwinProject(r, here, d, func(p *project.Python) bool { return isProjectOf(p, d) })
}

func readRecordedSource(r *core.Readers, d *Distribution) recordedSource {
	exists := r.Files.IsDir(d.Dist.Source)
	if !exists || d.Current == nil {
		return recordedSource{exists: exists}
	}
	here, recorded := checkout.ReadPlace(r, d.Current.Dir).Checkout, checkout.ReadPlace(r, d.Dist.Source).Checkout
	return recordedSource{exists: true, inOtherCheckout: here != nil && recorded != nil && !here.Is(recorded)}
}

func isProjectOf(p *project.Python, d *dist.Dist) bool {
	if p == nil || p.Name != "" {
		return p.IsNamed(d.Name)
	}
	// A project with only a setup.py does not state its name.
	return slices.ContainsFunc(append(d.Modules(), editableModules(d)...), func(module string) bool { return imports.Provides(p, module) })
}
