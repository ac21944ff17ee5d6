package install

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// ReadSource finds the packages of a distribution in dir, and hashes them.
func ReadSource(r *core.Readers, d *dist.Dist, dir string) *Source {
	s := &Source{Place: checkout.ReadPlace(r, dir), Denied: imports.Denied(r.Files, dir), Packages: map[string]string{}}
	s.Gone = s.Denied == nil && !r.Files.IsDir(dir)
	if s.Gone || s.Denied != nil {
		return s
	}
	status := parallel.Start(func() *git.Status { return checkout.ReadStatus(r, s.Place) })
	s.Project = project.Read(r.Files, dir)
	modules := packagesOf(d)
	if d.Kind == dist.Editable {
		modules = editableModules(d)
	}
	var places []string
	for _, module := range modules {
		at := s.Project.Locate(module)
		if at == "" && filepath.Base(dir) == pyname.Last(module) && !project.IsNamespace(r.Files, dir) {
			at = dir // the package itself was named
		}
		if at == "" {
			at = s.Project.Search(module)
		}
		// A copy always equals itself.
		if at != "" && (d.Kind == dist.Editable || !r.Files.Same(at, installedAt(d, module))) {
			s.Packages[module], places = at, append(places, at)
		}
	}
	// A removed worktree may leave its directory behind.
	isRecorded, isProject := d.Kind == dist.FromDirectory && dir == d.Source, project.IsRoot(r.Files, dir)
	s.Gone = isRecorded && !isProject && len(places) == 0
	if isProject {
		s.Shipped = s.Project.Packages()
	}
	if len(places) > 0 {
		s.Identity, s.IdentityErr = r.Walker.Identity(r.Ctx, dir, places)
	}
	s.Git = status()
	return s
}

// ReadComparison compares the packages of an installed copy with their source.
func ReadComparison(r *core.Readers, d *dist.Dist, s *Source) *artifact.Comparison {
	c := &artifact.Comparison{Source: s.Path, Copy: d.Site, Err: s.Denied}
	if c.Err != nil {
		return c
	}
	for _, module := range packagesOf(d) {
		installed, source := installedAt(d, module), s.Packages[module]
		if installed == "" {
			c.Compiled++
			continue
		}
		if source == "" {
			source = filepath.Join(s.Real, files.Rel(d.Site, installed))
		}
		others := otherOwners(r, d, module)
		artifact.CompareInto(r, c, source, installed, files.Rel(d.Site, installed),
			func(rel string) bool {
				return wouldBeInstalled(r.Files, installed, rel) && !s.Project.Omits(filepath.Join(source, rel))
			},
			func(rel string) bool {
				if isCompiled(rel) {
					c.Compiled++
				}
				return !isCompiled(rel) && path.Base(rel) != "_version.py" && !others(filepath.Join(installed, rel))
			})
	}
	compareAdded(r, c, d, s)
	c.OnlySource = append(c.OnlySource, uninstalledPackages(r, d, s)...)
	return c
}

// compareAdded compares what the build's settings bring in from outside the packages.
func compareAdded(r *core.Readers, c *artifact.Comparison, d *dist.Dist, s *Source) {
	for _, at := range slices.Sorted(maps.Keys(s.Project.Added)) {
		source, installed := s.Project.Added[at], filepath.Join(d.Site, at)
		if at == "." || !r.Files.Exists(source) || !r.Files.Exists(installed) {
			continue
		}
		c.OnlyCopy = slices.DeleteFunc(c.OnlyCopy, func(rel string) bool {
			return files.Within(rel, at) && r.Files.Exists(source+rel[len(at):])
		})
		artifact.CompareInto(r, c, source, installed, at, func(string) bool { return true }, func(string) bool { return false })
	}
}

// uninstalledPackages returns the directories of the packages that the source has
// gained: by a rename, or beside an installed one in a namespace.
func uninstalledPackages(r *core.Readers, d *dist.Dist, s *Source) []string {
	var dirs []string
	renamed := len(s.Packages)+len(s.Project.Added) == 0
	for _, shipped := range s.Shipped {
		if !r.Files.IsDir(s.Project.Locate(shipped)) || installedAt(d, shipped) != "" {
			continue
		}
		namespace := pyname.Parent(shipped)
		isSibling := func(module string) bool { return pyname.Parent(module) == namespace }
		if renamed || namespace != "" && slices.ContainsFunc(packagesOf(d), isSibling) {
			dirs = append(dirs, filepath.ToSlash(pyname.Path(shipped))+"/")
		}
	}
	return dirs
}

// packagesOf returns the trees that a distribution installed. A directory of
// modules with no __init__.py is one tree, so that a module added to it shows.
func packagesOf(d *dist.Dist) []string {
	modules := d.Modules()
	for i, module := range modules {
		if parent := pyname.Parent(module); parent != "" && strings.HasSuffix(installedAt(d, module), ".py") {
			modules[i] = parent
		}
	}
	return pyname.Outermost(modules)
}

// installedAt returns a module's directory or .py file, and "" for a lone extension.
func installedAt(d *dist.Dist, module string) string {
	at := filepath.Join(d.Site, pyname.Path(module))
	switch {
	case d.Files.IsDir(at) || d.Lists(filepath.Join(at, "__init__.py")):
		return at
	case d.Files.Exists(at+".py") || d.Lists(at+".py"):
		return at + ".py"
	}
	return ""
}

// wouldBeInstalled reports whether a source file is a module whose parent
// package is installed. Builds leave out tests and data on purpose.
func wouldBeInstalled(fsys *files.FS, installed, rel string) bool {
	parent, name := path.Split(rel)
	if name == "__init__.py" && parent != "" && !fsys.IsDir(filepath.Join(installed, parent)) {
		parent, name = path.Dir(path.Dir(parent+"x")), path.Base(parent)+".py"
		if project.Unshipped(strings.TrimSuffix(name, ".py")) {
			return false
		}
	}
	return rel == "" || strings.HasSuffix(name, ".py") && fsys.IsDir(filepath.Join(installed, parent))
}

func isCompiled(rel string) bool {
	name := path.Base(rel)
	endings := []string{".so", ".pyd", ".dylib", ".dll", ".a", ".lib", ".pyo"}
	return slices.Contains(endings, path.Ext(name)) || strings.Contains(name, ".so.")
}

func otherOwners(r *core.Readers, d *dist.Dist, module string) func(file string) bool {
	return func(file string) bool {
		return !d.Lists(file) && (slices.ContainsFunc(r.Dists.Related([]string{d.Site}, pyname.Top(module)), func(other *dist.Dist) bool {
			return other.Lists(file)
		}) || d.ManagerLists(file))
	}
}
