package gather

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// A Distribution is the install that a name stands for in one interpreter.
type Distribution struct {
	Name string
	*Interpreter
	// Dist is nil when nothing of that name is installed.
	Dist *dist.Dist
	// Namesakes are further installs of the same distribution, later on the path.
	Namesakes []*dist.Dist
	// Sharers are the distributions that an import name could stand for, when nothing decides between them.
	Sharers []string
	// Current is the project that the user is in, if it is this one.
	Current *project.Python
	// Import is set when the name alone leads to no single distribution.
	Import *Import
	// Denied names an unreadable place that may hold the install, when none was found.
	Denied error
}

// Distribution finds an install by its own name or by an import name.
func (r *Reader) Distribution(l python.Launch, name string) *Distribution {
	// A guess at the modules saves starting the interpreter a second time.
	modules := []string{importName(name)}
	if guess := r.installs(dist.SitesUnder(r.Files, prefixOf(l.Interpreter)), name); len(guess) > 0 && guess[0].Kind == dist.Editable {
		parallel.Prefetch(func() { r.Status(r.Place(guess[0].Source)) })
		modules = slices.Concat(modules, editableModules(guess[0]), r.frozenModules(guess[0]))
	}
	d := &Distribution{Name: name, Interpreter: r.Interpreter(l, modules...)}
	if d.Err != nil {
		return d
	}
	found := r.installs(d.Dirs(), name)
	if len(namesOf(found)) != 1 {
		d.Import = r.importIn(d.Interpreter, modules[0])
		if c := d.Import.Found; c != nil && c.Owner != nil && c.Owner.Kind != dist.Leftover {
			found = r.installs(d.Dirs(), c.Owner.Name)
		}
	}
	if names := namesOf(found); len(names) == 1 {
		d.Dist, d.Namesakes = found[0], found[1:]
	} else {
		d.Sharers = names
	}
	if len(found) == 0 {
		d.Denied = deniedOnPath(r.Files, d.Interpreter)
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
	overlaps := func(own string) bool { return pyname.Within(module, own) || pyname.Within(own, module) }
	return slices.DeleteFunc(r.dists.Related(dirs, pyname.Top(module)), func(d *dist.Dist) bool {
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

func (r *Reader) currentProject(cwd string, d *dist.Dist) *project.Python {
	here := r.Place(cwd)
	if d == nil || here.Installed {
		return nil
	}
	// The nearest project may be only a part of this one, such as its docs or an example.
	for dir := range files.Upwards(here.Real) {
		if p := project.At(r.Files, dir); isProjectOf(p, d) {
			return p
		}
		if r.Files.Exists(filepath.Join(dir, ".git")) {
			break
		}
	}
	return r.twinProject(here, d)
}

// InOtherCheckout reports whether the user is in one checkout of the project,
// and the install came from another worktree or clone that is still there.
func (r *Reader) InOtherCheckout(d *Distribution) bool {
	if d.Current == nil || !r.Files.IsDir(d.Dist.Source) {
		return false
	}
	here, recorded := r.Place(d.Current.Dir).Checkout, r.Place(d.Dist.Source).Checkout
	return here != nil && recorded != nil && !here.Is(recorded)
}

func isProjectOf(p *project.Python, d *dist.Dist) bool {
	if p == nil || p.Name != "" {
		return p.IsNamed(d.Name)
	}
	// A project with only a setup.py does not state its name.
	return slices.ContainsFunc(append(d.Modules(), editableModules(d)...), func(module string) bool {
		at := p.Locate(module)
		return at != "" && !project.Auxiliary(module) && !project.IsNamespace(p.Files, at)
	})
}
