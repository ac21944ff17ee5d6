package gather

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// An Import is all that is known of where one module loads from. When the
// interpreter gave no answer, only the first two fields are set.
type Import struct {
	Module string
	*Interpreter
	// Levels follows the dotted name as far as it was found.
	Levels []*Level
	// Found is nil when the module is missing, and Absence then says what was seen instead.
	Found   *Copy
	Absence *Absence
	// Claimants are the distributions that own a copy or say that they have the module.
	Claimants []*dist.Dist
	// Git is the state of the checkout that the module is source in, or nil.
	Git *git.Status
	// Here is the checkout around the current directory, if it has the module's source.
	Here *Here
	// Rewriter is a parent that redirects its submodules as it runs, or "".
	Rewriter string
	// Denied names an unreadable place that could change the answer.
	Denied error
	Integrity
}

// A Level is one part of a dotted name.
type Level struct {
	*python.Level
	// Loads is nil for the part that is missing.
	Loads  *Copy
	Losers []*Copy
	// Lacks are the modules of the first installed loser that Loads does not have.
	Lacks []string
	Beside
}

// Here is a checkout that the user is in.
type Here struct {
	Root Place
	// Source is the module's directory or file in it.
	Source string
	Git    *git.Status
	// Venv is its own .venv, if the import does not use that.
	Venv string
	// ByUV reports that the project has a uv.lock.
	ByUV bool
}

// Import resolves one module.
func (r *Reader) Import(l python.Launch, module string) *Import {
	parallel.Prefetch(func() { r.anticipate(l, module) })
	return r.importIn(r.Interpreter(l, module), module)
}

// Imports resolves several modules with one start of the interpreter.
func (r *Reader) Imports(l python.Launch, modules ...string) (*Interpreter, []*Import) {
	in := r.Interpreter(l, modules...)
	imports := make([]*Import, len(modules))
	for i, module := range modules {
		imports[i] = r.importIn(in, module)
	}
	return in, imports
}

// anticipate reads, while the probe runs, what its answer will most likely call for.
func (r *Reader) anticipate(l python.Launch, module string) {
	sites := dist.SitesUnder(r.Files, prefixOf(l.Interpreter))
	for _, d := range r.dists.Related(sites, pyname.Top(module)) {
		if d.Kind == dist.Editable && d.Source != "" && project.Read(r.Files, d.Source).Locate(module) != "" {
			r.Status(r.Place(d.Source))
		}
	}
}

func (r *Reader) importIn(in *Interpreter, module string) *Import {
	im := &Import{Module: module, Interpreter: in}
	if in.Err != nil {
		return im
	}
	related := r.dists.Related(in.DirsBeyondStdlib(), pyname.Top(module))
	var parent *Copy
	for _, found := range in.Lookups[module].Levels {
		level := r.level(found, related, parent)
		im.Levels, parent = append(im.Levels, level), level.Loads
	}
	im.Claimants = slices.DeleteFunc(slices.Clone(related), func(d *dist.Dist) bool { return !im.owns(d) && !d.Claims(module) })
	im.Here = r.here(im)
	if last := im.Levels[len(im.Levels)-1]; last.Name == module && last.Loads != nil {
		im.Found = last.Loads
		im.Git = r.Status(im.Found.At)
		im.Rewriter = redirectingParent(r.Files, im)
		im.Integrity = integrityOf(r.Files, im)
	} else {
		im.Absence = r.absence(im, related)
	}
	im.Denied = deniedToImport(r.Files, im, related)
	return im
}

func (im *Import) owns(d *dist.Dist) bool {
	return slices.ContainsFunc(im.Levels, func(l *Level) bool {
		return l.Loads != nil && l.Loads.Owner == d || slices.ContainsFunc(l.Losers, func(c *Copy) bool { return c.Owner == d })
	})
}

// Deciding returns the level that settles whose code the module is: the first
// that is not shared between distributions.
func (im *Import) Deciding() *Level {
	for _, level := range im.Levels {
		if level.Loads == nil || level.Loads.Kind != python.Namespace && !level.Shared {
			return level
		}
	}
	return im.Levels[len(im.Levels)-1]
}

func (r *Reader) level(found *python.Level, related []*dist.Dist, parent *Copy) *Level {
	level := &Level{Level: found}
	for _, c := range found.Copies {
		described := r.describeCopy(c, found.Name, related, parent)
		if c == found.Winner() {
			level.Loads = described
		} else if c != found.Copies[0] && (c.Kind != python.Namespace || c.Finder != "") {
			level.Losers = append(level.Losers, described)
		}
	}
	if level.Loads == nil {
		return level
	}
	if displaced := r.displaced(level.Loads, found.Name, related); displaced != nil {
		level.Losers = append([]*Copy{displaced}, level.Losers...)
	}
	level.Beside = beside(r.Files, level.Loads)
	if i := slices.IndexFunc(level.Losers, (*Copy).Installed); i >= 0 && level.Loads.Project != nil {
		level.Lacks = r.lacking(level.Loads, level.Losers[i], found.Name)
	}
	return level
}

// displaced returns an installed module that a stray package of the same name
// hides within one directory, where a search by path sees only the winner.
func (r *Reader) displaced(c *Copy, name string, related []*dist.Dist) *Copy {
	file := c.Place() + ".py"
	if !c.IsPackage || c.Owner != nil && c.Owner.Lists(c.Origin) || !r.Files.IsFile(file) ||
		!slices.ContainsFunc(related, func(d *dist.Dist) bool { return d.Lists(file) }) {
		return nil
	}
	return r.describeCopy(&python.Copy{Origin: file, Entry: c.Entry}, name, related, nil)
}

// lacking returns the modules of an installed package that a checkout's copy does not have.
func (r *Reader) lacking(checkout, installed *Copy, name string) []string {
	if !installed.IsPackage || installed.Editable() {
		return nil
	}
	modulesOf := func(c *Copy) []string {
		paths, _ := r.walker.Files(r.ctx, c.Place(), nil) // what cannot be listed cannot be imported either
		var modules []string
		for _, path := range paths {
			if module := pyname.OfFile(pyname.Last(name) + "/" + files.Rel(c.Place(), path)); module != "" {
				modules = append(modules, name+strings.TrimPrefix(module, pyname.Last(name)))
			}
		}
		slices.Sort(modules)
		return slices.Compact(modules)
	}
	own := modulesOf(checkout)
	return slices.DeleteFunc(modulesOf(installed), func(module string) bool {
		_, has := slices.BinarySearch(own, module)
		return has
	})
}

func (r *Reader) here(im *Import) *Here {
	cwd, deciding := r.Place(im.Launch.Cwd), im.Deciding()
	if cwd.Installed {
		return nil
	}
	var root, source string
	if p := project.Find(r.Files, cwd.Real); p != nil {
		root, source = p.Dir, p.Locate(deciding.Name)
	}
	if cwd.Checkout != nil && source == "" {
		root, source = cwd.Checkout.Root, project.Read(r.Files, cwd.Checkout.Root).Locate(deciding.Name)
	}
	// In a monorepo, only the install's record or the other worktree shows where the module lives.
	if loads := deciding.Loads; source == "" && loads != nil && loads.Owner != nil {
		if twin := r.twinProject(cwd, loads.Owner); twin != nil && twin.Locate(deciding.Name) != "" {
			root, source = twin.Dir, twin.Locate(deciding.Name)
		}
	}
	if loads := deciding.Loads; source == "" && loads != nil && cwd.IsOtherWorktree(loads.At) {
		if twin := filepath.Join(root, files.Rel(loads.At.Checkout.Root, r.Files.Real(loads.Place()))); r.Files.Exists(twin) {
			source = twin
			if p := project.Find(r.Files, twin); p != nil {
				root = p.Dir
			}
		}
	}
	if source == "" || project.IsNamespace(r.Files, source) {
		return nil
	}
	here := &Here{Root: r.Place(root), Source: source, ByUV: r.Files.Nearest(root, "uv.lock") != ""}
	here.Venv = unusedVenv(r.Files, root, im.Interpreter)
	if deciding.Loads != nil && deciding.Loads.At.Checkout != nil {
		here.Git = r.Status(here.Root)
	}
	return here
}

// Version returns the version of what loads, and "" when nothing states it.
func (im *Import) Version(fsys *files.FS) string {
	switch c := im.Found; {
	case c == nil:
		return ""
	case c.Owner != nil:
		return c.Owner.Version
	case c.Standard():
		return im.Interpreter.Version
	case c.Project != nil && c.Project.Version != "":
		return c.Project.Version
	}
	return statedVersion(fsys, im.Deciding().Loads.Origin)
}

// LiesIn reports whether the copy, or a portion of a namespace package, lies in a place.
func (c *Copy) LiesIn(place Place) bool {
	if c.Kind == python.Namespace {
		return !c.Empty && slices.ContainsFunc(c.portions, place.Holds)
	}
	return place.Holds(c.At) && (!place.IsRoot || !c.Copied)
}
