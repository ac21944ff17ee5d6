package install

import (
	"cmp"
	"maps"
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
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

// An Editable is the three things that must agree on one checkout: the
// record, the hook and the imports.
type Editable struct {
	*Distribution
	Recorded checkout.Place
	Git      *git.Status
	Project  *project.Python
	// Enclosing are other checkouts of the project that the recorded one lies
	// in, as an unpacked release in dist/ does.
	Enclosing []string
	// OwnVenv is the .venv of the current project, if the install is in another.
	OwnVenv string
	// GoneTarget is a place that the install needs and that no longer exists.
	GoneTarget string
	// Denied names such a place, or a hook's file, that may not be read.
	Denied error
	// Hooked reports whether anything at all leads from the environment to a checkout.
	Hooked bool
	// Astray are the hooks that lead out of the recorded checkout.
	Astray []StrayHook
	// Imports holds one import for each top-level package.
	Imports []Package
	// Unreached are source modules that a frozen map or link tree does not have.
	Unreached []string
}

// A StrayHook is a hook and where it leads.
type StrayHook struct {
	dist.Hook
	Target checkout.Place
}

// A Package is the import of one of a project's packages.
type Package struct {
	*imports.Import
	// Agrees reports whether it loads from the checkout.
	Agrees bool
	// Bypassed is the package's source when something else in the checkout loads in its place.
	Bypassed string
}

// ReadEditable examines an editable install.
func ReadEditable(r *core.Readers, d *Distribution) *Editable {
	e := &Editable{Distribution: d, Recorded: checkout.ReadPlace(r, d.Dist.Source), GoneTarget: d.Dist.GoneTarget(), Hooked: len(d.Dist.Hooks) > 0}
	e.Denied = imports.DeniedToInstall(d.Dist)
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

	packages, frozen := editableModules(d.Dist), frozenModules(r, d.Dist)
	in, wanted := d.Interpreter, slices.Concat(packages, frozen)
	if slices.ContainsFunc(wanted, func(module string) bool { return in.Lookups[module] == nil }) {
		in = interpreter.Read(r, in.Launch, wanted...)
	}
	e.Imports = readPackages(r, e, in, packages)
	// Where the checkout is on the path anyway, the imports say nothing of the hook.
	if slices.ContainsFunc(e.Imports, func(p Package) bool {
		return p.Agrees && p.Found.From(python.FromCwd, python.FromScript, python.FromPythonPath) && (p.Found.Owner != d.Dist || len(frozen) > 0)
	}) {
		elsewhere := in.Launch
		elsewhere.Options, elsewhere.Env = elsewhere.Options+"P", elsewhere.Env.Without("PYTHONPATH")
		in = interpreter.Read(r, elsewhere, wanted...)
		for i, p := range readPackages(r, e, in, packages) {
			if e.Imports[i].Agrees && !p.Agrees {
				e.Imports[i] = p
			}
		}
	}
	if in.Err == nil {
		e.Unreached = unreached(in, e.Project, frozen)
	}
	return e
}

func readPackages(r *core.Readers, e *Editable, in *interpreter.Interpreter, modules []string) []Package {
	var packages []Package
	for _, module := range modules {
		p := Package{Import: imports.ReadIn(r, in, module)}
		if c := p.Found; c != nil {
			p.Agrees = c.LiesIn(e.Recorded) || c.Owner == e.Dist && e.Recorded.Checkout.Is(c.At.Checkout)
			if source := e.Project.Locate(module); (p.Agrees || c.Empty && c.From(python.FromPth)) && bypasses(r.Files, c, source) {
				p.Agrees, p.Bypassed = false, source
			}
			e.Hooked = e.Hooked || e.Dist.Lists(c.Place()) // flit links the package itself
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
		if c := last.Winner(); last.Name != module || c == nil || strings.HasSuffix(c.Origin, ".py") && !p.Files.Same(c.Origin, source) {
			sources = append(sources, source)
		}
	}
	return sources
}

// editableModules returns the top-level packages that an editable install should provide.
func editableModules(d *dist.Dist) []string {
	if d.Kind != dist.Editable || !d.Files.IsDir(d.Source) {
		return nil
	}
	p := project.Read(d.Files, d.Source)
	for _, hook := range d.Hooks {
		// A setup.py may put the code anywhere.
		if files.Within(hook.Dir, d.Source) && !isLinkTree(hook) {
			p.AddRoot(hook.Dir)
		}
	}
	names := map[string]bool{}
	for _, name := range p.Packages() {
		names[name] = true
	}
	for _, name := range d.Modules() {
		if at := p.Locate(name); at != "" && !project.Auxiliary(name) && !project.IsNamespace(d.Files, at) {
			names[name] = true
		}
	}
	for _, hook := range d.Hooks {
		for name, target := range hook.Map {
			// setuptools maps any directory, even one of images.
			isData := project.IsNamespace(d.Files, target) && !project.HoldsModules(d.Files, target) && len(hook.Map) > 1 && !pyname.Same(name, d.Name)
			names[name] = names[name] || !project.Auxiliary(name) && !isData
		}
	}
	maps.DeleteFunc(names, func(name string, wanted bool) bool { return !wanted || !pyname.IsModule(name) })
	if len(names) > 0 {
		return pyname.Outermost(slices.Collect(maps.Keys(names)))
	}
	if main := p.Main(); len(main) > 0 || !slices.ContainsFunc(d.Hooks, func(h dist.Hook) bool { return h.Dir != "" }) {
		return main
	}
	// The hook leads to no code at all, and the import will say so.
	return append(d.Modules(), pyname.Identifier(d.Name))[:1]
}

func isLinkTree(h dist.Hook) bool { return strings.HasPrefix(filepath.Base(h.Dir), "__editable__.") }

// maxFrozen keeps the probe's answer below the limit on a child's output.
const maxFrozen = 1000

// frozenModules lists the source's modules when the hook knows each file by
// name, so that a new one is invisible until the next install.
func frozenModules(r *core.Readers, d *dist.Dist) []string {
	if !slices.ContainsFunc(d.Hooks, func(h dist.Hook) bool { return isLinkTree(h) || h.Finder != "" && len(h.Map) == 0 }) {
		return nil
	}
	var modules []string
	p := project.Read(r.Files, d.Source)
	for _, name := range editableModules(d) {
		dir := p.Locate(name)
		if !r.Files.IsDir(dir) {
			continue
		}
		paths, _ := r.Walker.Files(r.Ctx, dir, func(path string, isDir bool) bool { // what cannot be listed shows when it is imported
			stem := strings.TrimSuffix(filepath.Base(path), ".py")
			return project.Unshipped(stem) || isDir && project.IsNamespace(r.Files, path) || !isDir && !strings.HasSuffix(path, ".py")
		})
		for _, path := range paths {
			if module := pyname.OfFile(strings.ReplaceAll(name, ".", "/") + "/" + files.Rel(dir, path)); module != "" && module != name {
				modules = append(modules, module)
			}
		}
	}
	if len(modules) > maxFrozen {
		// The files that a frozen list lacks are the newest ones.
		changed := map[string]int64{}
		for _, module := range modules {
			at, _ := r.Files.Changed(p.Locate(module))
			changed[module] = at.UnixNano()
		}
		slices.SortFunc(modules, func(a, b string) int { return cmp.Compare(changed[b], changed[a]) })
	}
	return modules[:min(len(modules), maxFrozen)]
}
