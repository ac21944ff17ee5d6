package imports

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// TwinProject returns the project in the current checkout that a distribution
// was installed from in another, as in a monorepo's root.
func TwinProject(r *core.Readers, here checkout.Place, d *dist.Dist) *project.Python {
	if d.Source == "" {
		return nil
	}
	source := checkout.ReadPlace(r, d.Source)
	if here.Checkout == nil || source.Checkout == nil || here.Checkout.Is(source.Checkout) {
		return nil
	}
	twin := project.At(r.Files, filepath.Join(here.Checkout.Root, files.Rel(source.Checkout.Root, source.Real)))
	if here.IsOtherWorktree(source) || twin.IsNamed(d.Name) {
		return twin
	}
	return nil
}

// An Import is all that is known of where one module loads from. When the
// interpreter gave no answer, only the first two fields are set.
type Import struct {
	Module string
	*interpreter.Interpreter
	// Levels follows the dotted name as far as it was found.
	Levels []*Level
	// Found is nil when the module is missing, and Absence then says what was seen instead.
	Found   *Copy
	Absence *Absence
	// ModuleVersion is the version of what loads, and "" when nothing states it.
	ModuleVersion string
	// Claimants are the distributions that own a copy or say that they have the module.
	Claimants []*dist.Dist
	// Git is the state of the checkout that the module is source in, or nil.
	Git *git.Status
	// Current is the checkout around the current directory, if it has the module's source.
	Current *CurrentProject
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
	HiddenSiblings
}

// CurrentProject is a checkout that the user is in.
type CurrentProject struct {
	Root checkout.Place
	// Source is the module's directory or file in it.
	Source string
	Git    *git.Status
	// Venv is its own .venv, if the import does not use that.
	Venv string
	// ByUV reports that the project has a uv.lock.
	ByUV bool
}

// Read resolves one module.
func Read(r *core.Readers, l python.Launch, module string) *Import {
	parallel.Prefetch(func() { Anticipate(r, l, module) })
	return ReadIn(r, interpreter.Read(r, l, module), module)
}

// ReadAll resolves several modules with one start of the interpreter.
func ReadAll(r *core.Readers, l python.Launch, modules ...string) (*interpreter.Interpreter, []*Import) {
	in := interpreter.Read(r, l, modules...)
	imports := make([]*Import, len(modules))
	for i, module := range modules {
		imports[i] = ReadIn(r, in, module)
	}
	return in, imports
}

// Anticipate reads, while the probe runs, what its answer will most likely call for.
func Anticipate(r *core.Readers, l python.Launch, module string) {
	sites := dist.SitesUnder(r.Files, python.PrefixOf(l.Interpreter))
	for _, d := range r.Dists.Related(sites, pyname.Top(module)) {
		if d.Kind == dist.Editable && d.Source != "" && project.Read(r.Files, d.Source).Locate(module) != "" {
			checkout.ReadStatus(r, checkout.ReadPlace(r, d.Source))
		}
	}
}

func ReadIn(r *core.Readers, in *interpreter.Interpreter, module string) *Import {
	im := &Import{Module: module, Interpreter: in}
	if in.Err != nil {
		return im
	}
	related := r.Dists.Related(in.DirsBeyondStdlib(), pyname.Top(module))
	var parent *Copy
	for _, found := range in.Lookups[module].Levels {
		level := readLevel(r, found, related, parent)
		im.Levels, parent = append(im.Levels, level), level.Loads
	}
	im.Claimants = slices.DeleteFunc(slices.Clone(related), func(d *dist.Dist) bool { return !im.owns(d) && !d.Claims(module) })
	im.Current = readCurrentProject(r, im)
	if last := im.Levels[len(im.Levels)-1]; last.Name == module && last.Loads != nil {
		im.Found = last.Loads
		im.ModuleVersion = im.readVersion(r.Files)
		im.Git = checkout.ReadStatus(r, im.Found.At)
		im.Rewriter = redirectingParent(r.Files, im)
		im.Integrity = integrityOf(r.Files, im)
	} else {
		im.Absence = readAbsence(r, im, related)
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

func readLevel(r *core.Readers, found *python.Level, related []*dist.Dist, parent *Copy) *Level {
	level := &Level{Level: found}
	for _, c := range found.Copies {
		described := describeCopy(r, c, found.Name, related, parent)
		if c == found.Winner() {
			level.Loads = described
		} else if c != found.Copies[0] && (c.Kind != python.Namespace || c.Finder != "") {
			level.Losers = append(level.Losers, described)
		}
	}
	if level.Loads == nil {
		return level
	}
	if displaced := findDisplaced(r, level.Loads, found.Name, related); displaced != nil {
		level.Losers = append([]*Copy{displaced}, level.Losers...)
	}
	level.HiddenSiblings = readHiddenSiblings(r.Files, level.Loads)
	if i := slices.IndexFunc(level.Losers, (*Copy).Installed); i >= 0 && level.Loads.Project != nil {
		level.Lacks = lacking(r, level.Loads, level.Losers[i], found.Name)
	}
	return level
}

// findDisplaced returns an installed module that a stray package of the same name
// hides within one directory, where a search by path sees only the winner.
func findDisplaced(r *core.Readers, c *Copy, name string, related []*dist.Dist) *Copy {
	file := c.Place() + ".py"
	if !c.IsPackage || c.Owner != nil && c.Owner.Lists(c.Origin) || !r.Files.IsFile(file) ||
		!slices.ContainsFunc(related, func(d *dist.Dist) bool { return d.Lists(file) }) {
		return nil
	}
	return describeCopy(r, &python.Copy{Origin: file, Entry: c.Entry}, name, related, nil)
}

// lacking returns the modules of an installed package that a checkout's copy does not have.
func lacking(r *core.Readers, checkout, installed *Copy, name string) []string {
	if !installed.IsPackage || installed.Editable() {
		return nil
	}
	modulesOf := func(c *Copy) []string {
		paths, _ := r.Walker.Files(r.Ctx, c.Place(), nil) // what cannot be listed cannot be imported either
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

func readCurrentProject(r *core.Readers, im *Import) *CurrentProject {
	cwd, deciding := checkout.ReadPlace(r, im.Launch.Cwd), im.Deciding()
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
		if twin := TwinProject(r, cwd, loads.Owner); twin != nil && twin.Locate(deciding.Name) != "" {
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
	here := &CurrentProject{Root: checkout.ReadPlace(r, root), Source: source, ByUV: r.Files.Nearest(root, "uv.lock") != ""}
	here.Venv = interpreter.UnusedVenv(r.Files, root, im.Interpreter)
	if deciding.Loads != nil && deciding.Loads.At.Checkout != nil {
		here.Git = checkout.ReadStatus(r, here.Root)
	}
	return here
}

// readVersion returns the version of what loads, and "" when nothing states it.
func (im *Import) readVersion(fsys *files.FS) string {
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
	return StatedVersion(fsys, im.Deciding().Loads.Origin)
}

// LiesIn reports whether the copy, or a portion of a namespace package, lies in a place.
func (c *Copy) LiesIn(place checkout.Place) bool {
	if c.Kind == python.Namespace {
		return !c.Empty && slices.ContainsFunc(c.portions, place.Holds)
	}
	return place.Holds(c.At) && (!place.IsRoot || !c.Copied)
}
