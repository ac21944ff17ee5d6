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
		if version := python.VersionIn(site); im.Venv != nil && version != "" && version != python.Minor(im.Version) {
			a.OldSite = site
		}
	}
	a.readInstalls(r.Files, related, im.Module)
	if a.Parent == nil {
		a.DeadLine = deadLine(r.Files, im, related)
		a.HiddenPth = hiddenPth(r.Files, im, related)
		a.OffPath = findOffPath(r, im, a.Name)
	}
	for _, sighting := range elsewhere {
		if found := sighting(); found.Origin != "" {
			a.Elsewhere = append(a.Elsewhere, found)
		}
	}
	return a
}

// readInstalls records the installs that could have provided the module.
func (a *Absence) readInstalls(fsys *files.FS, related []*dist.Dist, module string) {
	for _, d := range related {
		gone := d.GoneTarget()
		unexplained := a.Stranded == nil && a.Parent == nil
		switch {
		case gone != "" && d.Claims(module):
			a.Stranded, a.GoneTarget = d, gone
		// With its checkout gone, nothing says which modules a path hook had.
		case gone != "" && len(d.Modules()) == 0 && unexplained:
			a.Stranded, a.GoneTarget = d, gone
		case d.Kind == dist.Editable && d.Source != "":
			if source := project.Read(fsys, d.Source).Locate(module); source != "" {
				a.Unmapped, a.Source = d, source
			} else if pyname.Same(d.Name, module) && !slices.Contains(d.Modules(), module) {
				a.Namesake = d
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

func hiddenPth(fsys *files.FS, im *Import, related []*dist.Dist) string {
	leadsThere := func(line dist.Line) bool { return line.Dir != "" && hasModule(fsys, line.Dir, im.Module) }
	for _, file := range im.StartUpFiles(fsys) {
		if !fsys.Hidden(file) {
			continue
		}
		isItsInstall := func(d *dist.Dist) bool { return d.Lists(file) && d.Claims(im.Module) }
		if slices.ContainsFunc(related, isItsInstall) || slices.ContainsFunc(dist.ReadPth(fsys, file), leadsThere) {
			return file
		}
	}
	return ""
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
