package gather

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/git"
	"selfcheck/checks/internal/project"
	"selfcheck/checks/internal/pyname"
	"selfcheck/checks/internal/tree"
	"selfcheck/internal/files"
)

// A Comparison is how a copy differs from its source, in the ways that count.
type Comparison struct {
	Source, Copy string
	tree.Difference
	// Compiled counts the build outputs in the copy, which have no source to be compared with.
	Compiled int
	// Err is why the comparison was cut short, or why git could not say what it ignores.
	Err error
}

// Trees compares any two directories.
func (r *Reader) Trees(source, copy string) *Comparison {
	c := &Comparison{Source: source, Copy: copy}
	r.compareInto(c, files.Real(source), files.Real(copy), "", func(string) bool { return true }, func(string) bool { return true })
	return c
}

// compareInto adds one pair of trees to c, under a prefix. A file on one side
// alone counts if its filter says so and the source's git would not ignore it.
func (r *Reader) compareInto(c *Comparison, source, copy, prefix string, fromSource, fromCopy func(rel string) bool) {
	d, err := r.walker.Compare(r.ctx, source, copy)
	if c.Err = cmp.Or(c.Err, err); err != nil {
		return
	}
	d.OnlySource = slices.DeleteFunc(d.OnlySource, func(rel string) bool { return !fromSource(rel) })
	d.OnlyCopy = slices.DeleteFunc(d.OnlyCopy, func(rel string) bool { return !fromCopy(rel) })
	ignored, err := r.ignoredBelow(source, slices.Concat(d.OnlySource, d.OnlyCopy))
	c.Err = cmp.Or(c.Err, err)
	named := func(rels []string) []string {
		for i, rel := range rels {
			rels[i] = path.Join(prefix, rel)
		}
		return rels
	}
	c.Equal += d.Equal
	c.Problems = append(c.Problems, d.Problems...)
	c.Changed = append(c.Changed, named(d.Changed)...)
	c.OnlySource = append(c.OnlySource, named(slices.DeleteFunc(d.OnlySource, ignored))...)
	c.OnlyCopy = append(c.OnlyCopy, named(slices.DeleteFunc(d.OnlyCopy, ignored))...)
}

// ignoredBelow asks git about paths below root. When git ignores root itself,
// or cannot say, nothing is ignored: that would hide every difference.
func (r *Reader) ignoredBelow(root string, rels []string) (func(rel string) bool, error) {
	root = files.Real(root)
	checkout := r.checkoutOf(root)
	if checkout == nil || len(rels) == 0 {
		return func(string) bool { return false }, nil
	}
	// git refuses a path that passes through a link, so the link stands for it.
	links, asked, paths := map[string]string{}, map[string]string{}, []string{root}
	for _, rel := range rels {
		dir := path.Dir(rel)
		if _, known := links[dir]; !known {
			links[dir] = firstLink(root, dir)
		}
		asked[rel] = cmp.Or(links[dir], filepath.Join(root, rel))
		paths = append(paths, asked[rel])
	}
	ignored, err := r.git.WouldIgnore(r.ctx, checkout, slices.Compact(paths))
	return func(rel string) bool {
		file := asked[rel]
		if !ignored[file] || rel != "" && ignored[root] {
			return false
		}
		// A pattern such as build or lib does not hold for a file that is tracked.
		return !files.Exists(file) || !r.git.Status(r.ctx, checkout).Tracks(file)
	}, err
}

func firstLink(root, dir string) string {
	for part := range strings.SplitSeq(dir, "/") {
		root = filepath.Join(root, part)
		if _, err := os.Readlink(root); err == nil {
			return root
		}
	}
	return ""
}

// A Source is the tree that an install should equal.
type Source struct {
	Place
	Gone    bool
	Project *project.Python
	Git     *git.Status
	// Packages maps each installed package to its place in the source, if it has one.
	Packages map[string]string
	// Shipped are the packages that a build of the source would have now, as far as its settings say.
	Shipped []string
	// Identity is empty when IdentityErr says why, or when the source has none of the packages.
	Identity    string
	IdentityErr error
}

// Source finds the packages of a distribution in dir, and hashes them.
func (r *Reader) Source(d *dist.Dist, dir string) *Source {
	s := &Source{Place: r.Place(dir), Gone: !files.IsDir(dir), Packages: map[string]string{}}
	if s.Gone {
		return s
	}
	status := start(func() *git.Status { return r.Status(s.Place) })
	s.Project = project.Read(dir)
	modules := packagesOf(d)
	if d.Kind == dist.Editable {
		modules = editableModules(d)
	}
	var places []string
	for _, module := range modules {
		at := s.Project.Locate(module)
		if at == "" && filepath.Base(dir) == pyname.Last(module) && !project.IsNamespace(dir) {
			at = dir // the package itself was named
		}
		if at == "" {
			at = s.Project.Search(module)
		}
		// A copy always equals itself.
		if at != "" && (d.Kind == dist.Editable || !files.Same(at, installedAt(d, module))) {
			s.Packages[module], places = at, append(places, at)
		}
	}
	// A removed worktree may leave its directory behind.
	s.Gone = len(places) == 0 && d.Kind == dist.FromDirectory && dir == d.Source && !project.IsRoot(dir)
	if project.IsRoot(dir) {
		s.Shipped = s.Project.Packages()
	}
	if len(places) > 0 {
		s.Identity, s.IdentityErr = r.walker.Identity(r.ctx, dir, places)
	}
	s.Git = status()
	return s
}

// Installed compares the packages of an installed copy with their source.
func (r *Reader) Installed(d *dist.Dist, s *Source) *Comparison {
	c := &Comparison{Source: s.Path, Copy: d.Site}
	for _, module := range packagesOf(d) {
		installed, source := installedAt(d, module), s.Packages[module]
		if installed == "" {
			c.Compiled++
			continue
		}
		if source == "" {
			source = filepath.Join(s.Real, files.Rel(d.Site, installed))
		}
		others := r.otherOwners(d, module)
		r.compareInto(c, source, installed, files.Rel(d.Site, installed),
			func(rel string) bool {
				return wouldBeInstalled(installed, rel) && !s.Project.Omits(filepath.Join(source, rel))
			},
			func(rel string) bool {
				if isCompiled(rel) {
					c.Compiled++
				}
				return !isCompiled(rel) && path.Base(rel) != "_version.py" && !others(filepath.Join(installed, rel))
			})
	}
	for _, at := range slices.Sorted(maps.Keys(s.Project.Added)) {
		if source, installed := s.Project.Added[at], filepath.Join(d.Site, at); at != "." && files.Exists(source) && files.Exists(installed) {
			c.OnlyCopy = slices.DeleteFunc(c.OnlyCopy, func(rel string) bool { return files.Within(rel, at) && files.Exists(source+rel[len(at):]) })
			r.compareInto(c, source, installed, at, func(string) bool { return true }, func(string) bool { return false })
		}
	}
	for _, added := range s.Shipped {
		sibling := func(module string) bool { return pyname.Parent(module) == pyname.Parent(added) }
		renamed := len(s.Packages)+len(s.Project.Added) == 0
		if files.IsDir(s.Project.Locate(added)) && installedAt(d, added) == "" && (renamed || pyname.Parent(added) != "" && slices.ContainsFunc(packagesOf(d), sibling)) {
			c.OnlySource = append(c.OnlySource, filepath.ToSlash(pyname.Path(added))+"/")
		}
	}
	return c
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
	case files.IsDir(at) || d.Lists(filepath.Join(at, "__init__.py")):
		return at
	case files.Exists(at+".py") || d.Lists(at+".py"):
		return at + ".py"
	}
	return ""
}

// wouldBeInstalled reports whether a source file is a module whose parent
// package is installed. Builds leave out tests and data on purpose.
func wouldBeInstalled(installed, rel string) bool {
	parent, name := path.Split(rel)
	if name == "__init__.py" && parent != "" && !files.IsDir(filepath.Join(installed, parent)) {
		parent, name = path.Dir(path.Dir(parent+"x")), path.Base(parent)+".py"
		if project.Unshipped(strings.TrimSuffix(name, ".py")) {
			return false
		}
	}
	return rel == "" || strings.HasSuffix(name, ".py") && files.IsDir(filepath.Join(installed, parent))
}

func isCompiled(rel string) bool {
	name := path.Base(rel)
	return slices.Contains([]string{".so", ".pyd", ".dylib", ".dll", ".a", ".lib", ".pyo"}, path.Ext(name)) || strings.Contains(name, ".so.")
}

func (r *Reader) otherOwners(d *dist.Dist, module string) func(file string) bool {
	return func(file string) bool {
		return !d.Lists(file) && slices.ContainsFunc(r.dists.Related([]string{d.Site}, pyname.Top(module)), func(other *dist.Dist) bool {
			return other.Lists(file)
		})
	}
}

// An Audit is how the files of a distribution's packages stand to its RECORD.
// Paths are slashed and start at the site directory.
type Audit struct {
	Checked                   int
	Altered, Missing, Unowned []string
	Problems                  []error
}

// Audit hashes each recorded file of the packages, and looks for unrecorded ones.
func (r *Reader) Audit(d *dist.Dist) *Audit {
	a := &Audit{}
	if d.Record == nil || len(d.Damage) > 0 {
		return a
	}
	for _, module := range packagesOf(d) {
		r.auditRecorded(a, d, d.Record.Below(module))
		dir := installedAt(d, module)
		if !files.IsDir(dir) {
			continue
		}
		others := r.otherOwners(d, module)
		unowned, err := r.walker.Files(r.ctx, dir, func(file string, isDir bool) bool { return !isDir && (d.Lists(file) || others(file)) })
		if err != nil {
			a.Problems = append(a.Problems, err)
		}
		for _, file := range unowned {
			a.Unowned = append(a.Unowned, files.Rel(d.Site, file))
		}
	}
	return a
}

func (r *Reader) auditRecorded(a *Audit, d *dist.Dist, rels []string) {
	altered, errs := make([]bool, len(rels)), make([]error, len(rels))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, rel := range rels {
		workers.Go(func() error {
			r.walker.Seen.Add(1)
			if r.ctx.Err() == nil {
				altered[i], errs[i] = d.Altered(filepath.Join(d.Site, rel))
			}
			return r.ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		a.Problems = append(a.Problems, err)
	}
	for i, rel := range rels {
		a.Checked++
		switch {
		case files.Absent(errs[i]):
			a.Missing = append(a.Missing, rel)
		case errs[i] != nil:
			a.Problems = append(a.Problems, errs[i])
		case altered[i]:
			a.Altered = append(a.Altered, rel)
		}
	}
}

// Without drops the files that an audit has shown to be changed after the install.
func (c *Comparison) Without(a *Audit) *Comparison {
	named := map[string]bool{}
	for _, rel := range slices.Concat(a.Altered, a.Missing, a.Unowned) {
		named[rel] = true
	}
	rest := *c
	for _, list := range []*[]string{&rest.Changed, &rest.OnlySource, &rest.OnlyCopy} {
		*list = slices.DeleteFunc(slices.Clone(*list), func(rel string) bool { return named[rel] })
	}
	return &rest
}
