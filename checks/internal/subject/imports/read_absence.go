package imports

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/parallel"
)

// Absence is what was seen in place of a missing module. Each field is zero
// unless it applies.
type Absence struct {
	// Name is the first part of the dotted name that is missing.
	Name string
	// Parent is the package that lacks it, and Sibling a losing copy of that package that has it.
	Parent, Sibling *Copy
	// ForeignBuild is an extension of that name for another Python.
	ForeignBuild string
	// OldSite is a site directory for another Python version in the same environment.
	OldSite string
	// Recorded is a file that an installer wrote and that is gone.
	Recorded *Recorded
	// Stashed is where an interrupted upgrade left the old files.
	Stashed string
	// Stranded is an editable install whose checkout lacks GoneTarget.
	Stranded   *dist.Dist
	GoneTarget string
	// Unmapped is an editable install whose checkout has the module at Source.
	Unmapped *dist.Dist
	Source   string
	// DeadLine is a .pth line whose directory is gone, and that no install accounts for.
	DeadLine *dist.Line
	// Namesake is a distribution of that name, whose modules have other names.
	Namesake *dist.Dist
	// Creator is a parent that may create the module as it runs.
	Creator string
	// Elsewhere are other interpreters that have the module.
	Elsewhere []Sighting
}

// A Sighting is a module in another interpreter.
type Sighting struct{ Interpreter, Origin string }

func readAbsence(r *core.Readers, im *Import, related []*dist.Dist) *Absence {
	missing := im.Levels[len(im.Levels)-1]
	a := &Absence{Name: missing.Name, Recorded: recordedButGone(r.Files, related, missing.Name)}
	elsewhere := lookElsewhere(r, im)
	dirs, part := im.Dirs(), pyname.Last(a.Name)
	if len(im.Levels) > 1 {
		above := im.Levels[len(im.Levels)-2]
		a.Parent, dirs = above.Loads, above.Loads.Dirs
		a.Creator = creatingParent(r.Files, im)
	}
	for _, level := range im.Levels[:len(im.Levels)-1] {
		for _, loser := range level.Losers {
			if a.Sibling == nil && hasModule(r.Files, loser.Place(), strings.TrimPrefix(a.Name, level.Name+".")) {
				a.Parent, a.Sibling = level.Loads, loser
			}
		}
	}
	for _, dir := range dirs {
		for _, name := range r.Dists.Names(dir) {
			if ext := filepath.Ext(name); pyname.Top(name) == part && (ext == ".so" || ext == ".pyd") {
				a.ForeignBuild = filepath.Join(dir, name)
			}
		}
	}
	for _, dir := range im.Dirs() {
		a.Stashed = cmp.Or(a.Stashed, r.Dists.Stashed(dir, pyname.Top(im.Module)))
	}
	for _, site := range dist.SitesUnder(r.Files, im.Prefix) {
		if version := python.VersionIn(site); im.Venv != nil && version != "" && version != python.Minor(im.Interpreter.Version) {
			a.OldSite = site
		}
	}
	a.consider(r.Files, related, im.Module)
	if a.Parent == nil {
		a.DeadLine = deadLine(r.Files, im, related)
	}
	for _, sighting := range elsewhere {
		if found := sighting(); found.Origin != "" {
			a.Elsewhere = append(a.Elsewhere, found)
		}
	}
	return a
}

func (a *Absence) consider(fsys *files.FS, related []*dist.Dist, module string) {
	for _, d := range related {
		gone := d.GoneTarget()
		switch {
		case gone != "" && d.Claims(module):
			a.Stranded, a.GoneTarget = d, gone
		// With its checkout gone, nothing says which modules a path hook had.
		case gone != "" && len(d.Modules()) == 0 && a.Stranded == nil && a.Parent == nil:
			a.Stranded, a.GoneTarget = d, gone
		case d.Kind == dist.Editable && d.Source != "":
			if source := project.Read(fsys, d.Source).Locate(module); source != "" {
				a.Unmapped, a.Source = d, source
			}
		case d.Kind != dist.Leftover && pyname.Same(d.Name, module) && !slices.Contains(d.Modules(), module):
			a.Namesake = d
		}
	}
}

func deadLine(fsys *files.FS, im *Import, related []*dist.Dist) *dist.Line {
	for _, file := range im.StartUpFiles(fsys) {
		for _, line := range dist.ReadPth(fsys, file) {
			// Conda names a site directory that need not exist.
			dead := line.Dir != "" && !dist.IsSite(line.Dir) && dist.Gone(fsys, line.Dir)
			if dead && !slices.ContainsFunc(related, func(d *dist.Dist) bool { return d.Lists(file) }) {
				return &line
			}
		}
	}
	return nil
}

func hasModule(fsys *files.FS, dir, module string) bool {
	path := filepath.Join(dir, pyname.Path(module))
	return fsys.IsDir(path) || len(fsys.Glob(filepath.Dir(path), filepath.Base(path)+".*")) > 0
}

func lookElsewhere(r *core.Readers, im *Import) []func() Sighting {
	var sightings []func() Sighting
	for _, other := range interpreter.Nearby(r, im.Launch) {
		// Option P and a bare environment leave only what that interpreter has installed.
		l := python.Launch{
			Interpreter: other, Choice: python.Choice{Unasked: true}, Cwd: im.Launch.Cwd, Options: "P",
			Env: host.Env{}, Foreign: true,
		}
		sightings = append(sightings, parallel.Start(func() Sighting {
			in := interpreter.Read(r, l, im.Module)
			if in.Err != nil {
				return Sighting{}
			}
			last := in.Lookups[im.Module].Last()
			if last.Name != im.Module || last.Winner() == nil {
				return Sighting{}
			}
			return Sighting{other, last.Winner().Place()}
		}))
	}
	return sightings
}
