package gather

import (
	"slices"

	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/project"
	"selfcheck/checks/internal/pyname"
	"selfcheck/checks/internal/python"
)

// A Distribution is the install that a name stands for in one interpreter.
type Distribution struct {
	Name string
	*Interpreter
	// Dist is nil when nothing of that name is installed.
	Dist *dist.Dist
	// Namesakes are further installs of the same distribution, later on the path.
	Namesakes []*dist.Dist
	// Current is the project that the user is in, if it is this one.
	Current *project.Python
	// Import is set when no distribution was found, and says what the name imports instead.
	Import *Import
}

// Distribution finds an install by its own name or by an import name.
func (r *Reader) Distribution(l python.Launch, name string) *Distribution {
	// A guess at the modules saves starting the interpreter a second time.
	modules := []string{importName(name)}
	if guess := r.installs(dist.SitesUnder(prefixOf(l.Interpreter)), name); len(guess) > 0 && guess[0].Kind == dist.Editable {
		go r.Status(r.Place(guess[0].Source))
		modules = slices.Concat(modules, editableModules(guess[0]), r.frozenModules(guess[0]))
	}
	d := &Distribution{Name: name, Interpreter: r.Interpreter(l, modules...)}
	if d.Err != nil {
		return d
	}
	if found := r.installs(d.Dirs(), name); len(found) > 0 {
		d.Dist, d.Namesakes = found[0], found[1:]
	} else {
		d.Import = r.importIn(d.Interpreter, modules[0])
	}
	d.Current = r.currentProject(l.Cwd, d.Dist)
	return d
}

func importName(name string) string {
	if pyname.IsModule(name) {
		return name
	}
	return pyname.Identifier(name)
}

func (r *Reader) installs(dirs []string, name string) []*dist.Dist {
	isLeftover := func(d *dist.Dist) bool { return d.Kind == dist.Leftover }
	if named := slices.DeleteFunc(r.dists.Named(dirs, name), isLeftover); len(named) > 0 {
		return named
	}
	module := importName(name)
	for _, d := range slices.DeleteFunc(r.dists.Related(dirs, pyname.Top(module)), isLeftover) {
		within := func(own string) bool { return pyname.Within(module, own) }
		if d.Claims(module) || d.Kind == dist.Editable && slices.ContainsFunc(editableModules(d), within) {
			return slices.DeleteFunc(r.dists.Named(dirs, d.Name), isLeftover)
		}
	}
	return nil
}

func (r *Reader) currentProject(cwd string, d *dist.Dist) *project.Python {
	here := r.Place(cwd)
	if d == nil || here.Installed {
		return nil
	}
	p := project.Find(here.Real)
	if p.IsNamed(d.Name) {
		return p
	}
	// A project with only a setup.py does not state its name.
	if modules := d.Modules(); p != nil && p.Name == "" && p.Err == nil && len(modules) > 0 && p.Locate(modules[0]) != "" {
		return p
	}
	return r.twinProject(here, d)
}
