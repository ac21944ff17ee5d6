package live

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/archives"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/internal/files"
)

// readApplication decides which code a process is there to run. It returns nil
// for a Python that holds none but installed code. named is nil without --module.
func readApplication(r *core.Readers, run *Running, held *HeldCode, named *LoadedModule, q Question) *Application {
	app := &Application{}
	switch {
	case named != nil:
		app.Module, app.File = named.Name, named.file()
	case run.Process.Memory != nil:
		app.Module, app.File = choosePythonCode(r, run, q)
	case run.runsPython():
		if !run.isLauncher(run.Script.Path) {
			app.File = run.Script.Path
		}
	default:
		app.File = cmp.Or(firstWithin(r, run, append(run.ownFiles(), held.paths()...), q.Expect), run.Script.Path, run.Process.Exe)
	}
	if app.File == "" {
		return nil
	}
	if onHost := hostName(r, run, app.File); onHost != "" {
		app.At = new(checkout.ReadPlace(r, onHost))
	}
	if q.ExpectVersion != "" || q.ExpectCommit != "" {
		readRelease(r, run, held, app)
	}
	return app
}

// choosePythonCode prefers a package of the project that the user points at, or is in.
func choosePythonCode(r *core.Readers, run *Running, q Question) (module, file string) {
	p, meant := run.Process, cmp.Or(q.Expect, q.Source)
	if sources := project.Find(r.Files, cmp.Or(meant, r.Host.Cwd)); sources != nil {
		for _, name := range slices.Concat(sources.Main(), sources.Packages()) {
			if file := loadedFile(p, p.Memory.Modules[name].File, nil); file != "" && !project.Auxiliary(name) {
				return name, file
			}
		}
	}
	if !q.expects() {
		return "", run.ownScript()
	}
	loaded := run.moduleFiles()
	if within := firstWithin(r, run, loaded, meant); within != "" {
		return "", within
	}
	own := slices.DeleteFunc(loaded, func(file string) bool { return dist.InSite(file) || run.isStandard(file) || run.isLauncher(file) })
	if i := slices.IndexFunc(own, isInit); i >= 0 && run.ownScript() == "" {
		return filepath.Base(filepath.Dir(own[i])), own[i]
	}
	if script := run.ownScript(); script != "" || len(own) == 0 {
		return "", script
	}
	return "", own[0]
}

// firstWithin returns the first of a process's files that is part of a place on the host, or "".
func firstWithin(r *core.Readers, run *Running, paths []string, dir string) string {
	place := checkout.ReadExpected(r, dir)
	if place == nil {
		return ""
	}
	for _, path := range paths {
		onHost := hostName(r, run, path)
		if onHost != "" && files.Within(r.Files.Real(onHost), place.Real) && place.Holds(checkout.ReadPlace(r, onHost)) {
			return path
		}
	}
	return ""
}

// readRelease reads the version and the commit. What is on disk speaks for the process only if it is older.
func readRelease(r *core.Readers, run *Running, held *HeldCode, app *Application) {
	inside, p := readersInside(r, run), run.Process
	if app.At != nil {
		app.Git = checkout.ReadStatus(r, *app.At)
	}
	isOlder := func(path string) bool {
		changed, err := inside.Files.Changed(path)
		return err == nil && !isAfter(changed, p.Start)
	}
	switch {
	case app.Module != "":
		app.Owner = ownerOf(inside, run, app)
		if p.Memory != nil {
			app.Version = p.Memory.Modules[app.Module].Version
		}
		if app.Version == "" && isOlder(app.File) {
			app.Version = imports.StatedVersion(inside.Files, app.File)
		}
		if app.Version == "" && app.Owner != nil && !installedSince(app.Owner, p.Process) {
			app.Version = app.Owner.Version
		}
	case held.PackageDir != "" && isOlder(filepath.Join(held.PackageDir, "package.json")):
		if npm := executable.ReadNPMPackage(inside.Files, held.PackageDir); npm != nil {
			app.Version = npm.Version
		}
	case archives.IsArchive(app.File):
		app.Version = archives.Version(inside.Files, app.File)
	case app.File == p.Exe:
		if build := executable.Identify(inside.Dists, inside.Finder(nil, "").Inspect(app.File)).Go; build != nil {
			app.Version, app.BuiltFrom = build.ModuleVersion, build.Revision
		}
	case p.Memory != nil && app.File == run.Script.Path:
		app.Version = p.Memory.Modules["__main__"].Version
	}
}

// ownerOf returns the distribution that installed a module, or leads to it, or nil.
func ownerOf(r *core.Readers, run *Running, app *Application) *dist.Dist {
	sites := []string{siteOf(app.File)}
	if run.Process.Memory != nil {
		sites = livePath(run.Process)
	}
	top, _, _ := strings.Cut(app.Module, ".")
	for _, d := range r.Dists.Related(sites, top) {
		leadsThere := d.Kind == dist.Editable && d.Source != "" && files.Within(r.Files.Real(app.File), r.Files.Real(d.Source))
		if d.Lists(app.File) || leadsThere {
			return d
		}
	}
	return nil
}

// readExpectations resolves what was asked for. app may be nil.
func readExpectations(r *core.Readers, held *HeldCode, app *Application, q Question) Expectations {
	want := Expectations{Place: checkout.ReadExpected(r, q.Expect), Version: q.ExpectVersion}
	if app == nil {
		return want
	}
	if q.Expect == "" && q.Source == "" && app.At != nil {
		want.Current = readCurrentProject(r, held, app)
	}
	if q.ExpectCommit != "" {
		repository := checkout.ReadCheckout(r, cmp.Or(q.Source, r.Host.Cwd))
		if app.Git != nil {
			repository = app.Git.Checkout
		}
		want.Revision = new(checkout.ReadRevision(r, repository, q.ExpectCommit))
	}
	return want
}

// readCurrentProject returns the project that the user is in, if it has the application's source, or else nil.
func readCurrentProject(r *core.Readers, held *HeldCode, app *Application) *checkout.Place {
	cwd := checkout.ReadPlace(r, r.Host.Cwd)
	switch {
	case cwd.Installed:
	case cwd.IsOtherWorktree(*app.At):
		return new(checkout.ReadPlace(r, cwd.Checkout.Root))
	case cwd.Checkout != nil && cwd.Checkout.Is(app.At.Checkout):
	case app.Module != "":
		if sources := project.Find(r.Files, cwd.Real); sources != nil {
			if source := sources.Locate(app.Module); source != "" && !project.IsNamespace(r.Files, source) {
				return new(checkout.ReadPlace(r, sources.Dir))
			}
		}
	case held.PackageDir != "":
		here := executable.ReadNPMPackage(r.Files, r.Files.Nearest(cwd.Real, "package.json"))
		there := executable.ReadNPMPackage(r.Files, nodePackageOf(r, app.At.Real))
		bothNamed := here != nil && there != nil && here.Name != ""
		if bothNamed && here.Name == there.Name {
			return new(checkout.ReadPlace(r, here.Dir))
		}
	}
	return nil
}
