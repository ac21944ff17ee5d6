package install

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

// ReadEditable examines an editable install.
func ReadEditable(r *core.Readers, d *Distribution) *Editable {
	e := &Editable{
		Install: d, Recorded: checkout.ReadPlace(r, d.Dist.Source),
		GoneTarget: d.Dist.GoneTarget(), Denied: imports.DeniedToInstall(d.Dist), Hooked: len(d.Dist.Hooks) > 0,
	}
	if d.Current != nil {
		e.OwnVenv = interpreter.UnusedVenv(r.Files, d.Current.Dir, d.Interpreter)
	}
	for _, hook := range d.Dist.Hooks {
		for _, target := range hook.Targets() {
			if place := checkout.ReadPlace(r, target); !e.Recorded.Holds(place) && !e.Recorded.Checkout.Is(place.Checkout) {
				e.Astray = append(e.Astray, StrayHook{hook, place})
			}
		}
	}
	if !r.Files.IsDir(d.Dist.Source) {
		return e
	}
	e.Git, e.Project = checkout.ReadStatus(r, e.Recorded), project.Read(r.Files, d.Dist.Source)
	for dir := range files.Upwards(filepath.Dir(e.Recorded.Real)) {
		if project.At(r.Files, dir).IsNamed(d.Dist.Name) {
			e.Enclosing = append(e.Enclosing, dir)
		}
	}
	readImports(r, e)
	return e
}

// readImports imports each package, and each module that a frozen hook should know.
func readImports(r *core.Readers, e *Editable) {
	d := e.Install
	packages, frozen := editableModules(d.Dist), frozenModules(r, d.Dist)
	in, wanted := d.Interpreter, slices.Concat(packages, frozen)
	if slices.ContainsFunc(wanted, func(module string) bool { return in.Lookups[module] == nil }) {
		in = interpreter.Read(r, in.Launch, wanted...)
	}
	e.Imports = readPackages(r, e, in, packages)
	// Where the checkout is on the path anyway, the imports say nothing of the hook.
	hidesHook := func(p PackageImport) bool {
		onPathAnyway := p.loadsSource() && p.Import.Found.From(python.FromCwd, python.FromScript, python.FromPythonPath)
		return onPathAnyway && (p.Import.Found.Owner != d.Dist || len(frozen) > 0)
	}
	if slices.ContainsFunc(e.Imports, hidesHook) {
		elsewhere := in.Launch
		elsewhere.Options, elsewhere.Env = elsewhere.Options+"P", elsewhere.Env.Without("PYTHONPATH")
		in = interpreter.Read(r, elsewhere, wanted...)
		for i, p := range readPackages(r, e, in, packages) {
			if e.Imports[i].loadsSource() && !p.loadsSource() {
				e.Imports[i] = p
			}
		}
	}
	if in.Err == nil {
		e.Unreached = unreached(in, e.Project, frozen)
	}
}

func readPackages(r *core.Readers, e *Editable, in *interpreter.Interpreter, modules []string) []PackageImport {
	var packages []PackageImport
	for _, module := range modules {
		p := PackageImport{Import: imports.ReadIn(r, in, module)}
		if c := p.Import.Found; c != nil {
			p.InCheckout = c.LiesIn(e.Recorded) || c.Owner == e.Install.Dist && e.Recorded.Checkout.Is(c.At.Checkout)
			emptyThroughHook := c.Empty && c.From(python.FromPth)
			if source := e.Project.Locate(module); (p.InCheckout || emptyThroughHook) && bypasses(r.Files, c, source) {
				p.Bypassed = source
			}
			e.Hooked = e.Hooked || e.Install.Dist.Lists(c.Place()) // flit links the package itself
		}
		packages = append(packages, p)
	}
	return packages
}

// bypasses reports whether what loads is not the source but, say, a snapshot of it in build/.
func bypasses(fsys *files.FS, c *imports.Copy, source string) bool {
	if source == "" || project.IsNamespace(fsys, source) || c.Kind == python.Extension {
		return false
	}
	return !fsys.Same(c.Origin, source) && !fsys.Same(c.Origin, filepath.Join(source, "__init__.py"))
}

func unreached(in *interpreter.Interpreter, p *project.Python, modules []string) []string {
	var sources []string
	for _, module := range modules {
		last, source := in.Lookups[module].Last(), p.Locate(module)
		if p.Files.IsDir(source) {
			source = filepath.Join(source, "__init__.py")
		}
		c := last.Winner()
		notFound := last.Name != module || c == nil
		if notFound || strings.HasSuffix(c.Origin, ".py") && !p.Files.Same(c.Origin, source) {
			sources = append(sources, source)
		}
	}
	return sources
}
