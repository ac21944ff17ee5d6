package project

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
	"selfcheck/internal/words"
)

// Unshipped reports whether a module is, by its name, one that builds often
// leave out even from within a package.
func Unshipped(name string) bool {
	return words.In(name, "test tests conftest setup docs doc examples example benchmarks benchmark")
}

// Auxiliary reports whether a top-level package or module is, by its name, not
// part of what a project ships.
func Auxiliary(name string) bool {
	return Unshipped(name) || words.In(name, `testing scripts tools bench build dist noxfile tasks fabfile
		manage versioneer hatch_build pdm_build venv env node_modules`)
}

// IsIncidental reports whether a slashed path in a checkout is, by its directories, a sample or a copy of another's code.
func IsIncidental(rel string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(rel), "/"), func(dir string) bool {
		return Unshipped(dir) || words.In(dir, "testdata fixtures vendor vendored _vendor third_party site-packages node_modules")
	})
}

func (p *Python) readSelection(doc tomlfile.Table) {
	tool := doc.Table("tool")
	wheel := tool.Table("hatch", "build", "targets", "wheel")
	p.exclude = tool.Strings("setuptools", "packages", "find", "exclude")
	p.include = slices.Concat(
		tool.Strings("setuptools", "packages"), tool.Strings("setuptools", "py-modules"),
		tool.Strings("setuptools", "packages", "find", "include"), tool.Strings("flit", "module", "name"),
		tool.Strings("uv", "build-backend", "module-name"),
	)
	for _, include := range tool.Tables("poetry", "packages") {
		if formats := include.Strings("format"); formats == nil || slices.Contains(formats, "wheel") {
			p.include = append(p.include, strings.TrimSuffix(include.String("include"), ".py"))
		}
	}
	for _, dir := range slices.Concat(wheel.Strings("packages"), wheel.Strings("only-include")) {
		p.include = append(p.include, strings.TrimSuffix(filepath.Base(dir), ".py"))
	}
	backend := doc.String("build-system", "build-backend")
	scripted := p.Files.Exists(filepath.Join(p.Dir, "setup.py")) || p.Files.Exists(filepath.Join(p.Dir, "setup.cfg"))
	bySetuptools := backend == "" || strings.HasPrefix(backend, "setuptools")
	if len(p.include)+len(p.declared) == 0 && !scripted && bySetuptools {
		p.include = []string{"*"} // setuptools discovers them all
	}
}

// Packages returns the import names that the project's settings put in a
// build.
func (p *Python) Packages() []string {
	names := slices.Collect(maps.Keys(p.declared))
	if own := p.namesake(); own != "" {
		names = append(names, own)
	}
	candidates := p.candidates()
	for _, name := range p.include {
		// A build may take src itself for a package.
		if pyname.IsModule(name) && p.hasRegular(name) && !Auxiliary(pyname.Top(name)) {
			candidates = append(candidates, name)
		}
	}
	for _, name := range candidates {
		if matchesAny(p.include, name) && !matchesAny(p.exclude, name) {
			names = append(names, name)
		}
	}
	return pyname.Outermost(names)
}

// Main returns the packages that the project most likely is about: one,
// unless it cannot be told.
func (p *Python) Main() []string {
	if own := p.namesake(); own != "" {
		return []string{own}
	}
	if packages := p.Packages(); len(packages) > 0 {
		return packages
	}
	return p.candidates()
}

func (p *Python) namesake() string {
	stem := pyname.Identifier(p.Name)
	for _, name := range []string{stem, strings.ReplaceAll(p.Name, "-", "_"), strings.ReplaceAll(stem, "_", ".")} {
		if name != "" && p.hasRegular(name) {
			return name
		}
	}
	return ""
}

// hasRegular reports whether the project has a module, other than as a namespace package.
func (p *Python) hasRegular(module string) bool {
	at := p.Locate(module)
	return at != "" && !IsNamespace(p.Files, at)
}

func (p *Python) candidates() []string {
	for _, root := range p.roots {
		if names := packagesIn(p.Files, root, root != p.Dir); len(names) > 0 {
			return names
		}
	}
	return nil
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(strings.ReplaceAll(pattern, "/", "."), name)
		return matched
	})
}

// packagesIn prefers packages to single modules, which at a project's top are mostly scripts.
func packagesIn(fsys *files.FS, root string, namespaces bool) []string {
	var packages, modules []string
	entries, _ := fsys.List(root)
	for _, entry := range entries {
		name := entry.Name()
		stem, at := strings.TrimSuffix(name, ".py"), filepath.Join(root, name)
		switch {
		case !pyname.IsIdentifier(stem) || strings.HasPrefix(stem, "__") || Auxiliary(stem):
		case stem != name:
			modules = append(modules, stem)
		case fsys.IsFile(filepath.Join(at, "__init__.py")):
			packages = append(packages, name)
		case namespaces && entry.IsDir() && HoldsModules(fsys, at):
			for _, inner := range packagesIn(fsys, at, true) {
				packages = append(packages, name+"."+inner)
			}
		}
	}
	if len(packages) > 0 {
		return packages
	}
	return modules
}
