package imports

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

// Read resolves one module.
func Read(r *core.Readers, l python.Launch, module string) *Import {
	r.WhileChildRuns(func() { Anticipate(r, l, module) })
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
// Starting Python and running git status are the two long waits of a check, and this overlaps them.
func Anticipate(r *core.Readers, l python.Launch, module string) {
	sites := r.Dists.SitesUnder(python.PrefixOf(l.Interpreter))
	for _, d := range r.Dists.Related(sites, pyname.Top(module)) {
		if d.Kind == dist.Editable && d.Source != "" && project.Read(r.Files, d.Source).Locate(module) != "" {
			checkout.ReadStatus(r, checkout.ReadPlace(r, d.Source))
		}
	}
}

// ReadIn describes a module that the interpreter has already been asked about.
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
		im.Integrity = integrityOf(r.Files, im, related)
	} else {
		im.Absence = readAbsence(r, im, related)
	}
	im.Denied = deniedToImport(r.Files, im, related)
	return im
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
	recorded := c.Owner != nil && c.Owner.Lists(c.Origin)
	if !c.IsPackage || recorded {
		return nil
	}
	if !r.Files.IsFile(file) || !slices.ContainsFunc(related, func(d *dist.Dist) bool { return d.Lists(file) }) {
		return nil
	}
	return describeCopy(r, &python.Copy{Origin: file, Entry: c.Entry}, name, related, nil)
}

// lacking returns the modules of an installed package that a checkout's copy does not have.
func lacking(r *core.Readers, source, installed *Copy, name string) []string {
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
	own := modulesOf(source)
	return slices.DeleteFunc(modulesOf(installed), func(module string) bool {
		_, has := slices.BinarySearch(own, module)
		return has
	})
}

// readVersion returns the version of what loads, and "" when nothing states it.
func (im *Import) readVersion(fsys *files.FS) string {
	switch c := im.Found; {
	case c == nil:
		return ""
	case c.Owner != nil:
		return c.Owner.Version
	case c.Standard():
		return im.Version
	case c.Project != nil && c.Project.Version != "":
		return c.Project.Version
	}
	return StatedVersion(fsys, im.Deciding().Loads.Origin)
}
