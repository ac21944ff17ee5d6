package project

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// readLayout gathers what each build backend's settings say about where the code is.
func (p *Python) readLayout(tool tomlfile.Table) {
	roots := slices.Concat(
		tool.Strings("setuptools", "packages", "find", "where"),
		tool.Strings("pdm", "build", "package-dir"), tool.Strings("maturin", "python-source"),
		tool.Strings("uv", "build-backend", "module-root"),
		tool.Strings("hatch", "build", "targets", "wheel", "sources"), tool.Strings("hatch", "build", "sources"),
	)
	for _, name := range tool.Keys("setuptools", "package-dir") {
		p.declare(name, tool.String("setuptools", "package-dir", name))
	}
	for _, include := range tool.Tables("poetry", "packages") {
		roots = append(roots, include.String("from"))
	}
	for _, dir := range slices.Concat(tool.Strings("hatch", "build", "targets", "wheel", "packages"),
		tool.Strings("hatch", "build", "packages"), tool.Strings("scikit-build", "wheel", "packages")) {
		roots = append(roots, filepath.Dir(filepath.Clean(dir)))
	}
	for _, root := range append(roots, "src", ".", "python", "lib") {
		root = filepath.Join(p.Dir, root)
		if !slices.Contains(p.roots, root) {
			p.roots = append(p.roots, root)
		}
	}
}

// declare takes one entry of setuptools' package-dir.
func (p *Python) declare(name, dir string) {
	if name == "" {
		p.AddRoot(filepath.Join(p.Dir, dir))
	} else {
		p.declared[name] = filepath.Join(p.Dir, dir)
	}
}

// AddRoot makes a directory the first place for packages, unless it is one already.
func (p *Python) AddRoot(dir string) {
	if !slices.Contains(p.roots, dir) {
		p.roots = slices.Insert(p.roots, 0, dir)
	}
}

// Search returns the only package of that name a few levels down, as in a
// monorepo or where a setup.py decides, or "".
func (p *Python) Search(module string) string {
	var found []string
	for _, above := range []string{"*/", "*/*/", "*/*/*/"} {
		for _, init := range p.Files.Glob(p.Dir, above+strings.ReplaceAll(module, ".", "/")+"/__init__.py") {
			parts := strings.Split(files.Rel(p.Dir, init), "/")[:len(above)/2]
			if !slices.ContainsFunc(parts, func(part string) bool {
				return part[0] == '.' || Auxiliary(part) || strings.HasSuffix(part, "-packages")
			}) {
				found = append(found, filepath.Dir(init))
			}
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// Locate returns the directory or .py file of a module in this project, or "".
func (p *Python) Locate(module string) string {
	if p == nil {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(p.declared)) {
		if rest, ok := strings.CutPrefix(module+".", name+"."); ok {
			return moduleAt(p.Files, filepath.Join(p.declared[name], pyname.Path(rest)))
		}
	}
	// As in Python, a real package in any root beats a directory that may be a namespace.
	var namespace string
	for _, root := range p.roots {
		path := moduleAt(p.Files, filepath.Join(root, pyname.Path(module)))
		if path != "" && !IsNamespace(p.Files, path) {
			return path
		}
		namespace = cmp.Or(namespace, path)
	}
	return namespace
}

func moduleAt(fsys *files.FS, path string) string {
	switch {
	case fsys.IsFile(filepath.Join(path, "__init__.py")):
		return path
	case fsys.IsFile(path + ".py"):
		return path + ".py"
	case HoldsModules(fsys, path):
		return path
	}
	return ""
}

// IsNamespace reports whether path is a directory with no __init__.py.
func IsNamespace(fsys *files.FS, path string) bool {
	return fsys.IsDir(path) && !fsys.Exists(filepath.Join(path, "__init__.py"))
}

// HoldsModules tells a namespace package from a directory that merely has its
// name: a checkout's root, data, or what is left after a package moved.
func HoldsModules(fsys *files.FS, dirs ...string) bool {
	patterns := []string{"*.py", "*.so", "*.pyd", "*/*.py", "*/*.so", "*/*/*.py", "*/*/*/__init__.py"}
	return slices.ContainsFunc(dirs, func(dir string) bool {
		matches := func(pattern string) bool { return len(fsys.Glob(dir, pattern)) > 0 }
		return fsys.IsDir(dir) && !IsRoot(fsys, dir) && slices.ContainsFunc(patterns, matches)
	})
}
