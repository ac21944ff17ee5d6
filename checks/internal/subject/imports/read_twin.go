package imports

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
)

// TwinProject returns the project in the current checkout that a distribution was installed from in another,
// as in a monorepo's root. It may have moved since. hasPackages recognises one that states no name. Where that
// does not settle it in a worktree of the same repository, maybe has the places that it may be in.
func TwinProject(r *core.Readers, here checkout.Place, d *dist.Dist, hasPackages func(*project.Python) bool) (twin *project.Python, maybe []string) {
	if d.Source == "" || here.Checkout == nil || here.Installed {
		return nil, nil
	}
	source := checkout.ReadPlace(r, d.Source)
	if source.Checkout == nil || here.Checkout.Is(source.Checkout) {
		return nil, nil
	}
	atSamePath := project.At(r.Files, filepath.Join(here.Checkout.Root, files.Rel(source.Checkout.Root, source.Real)))
	if atSamePath.IsNamed(d.Name) {
		return atSamePath, nil
	}
	if moved := projectNamed(r, here.Checkout, d.Name); moved != nil {
		return moved, nil
	}
	// Within one repository the path is enough, as for a project that does not state its name.
	if atSamePath != nil && here.IsOtherWorktree(source) {
		return atSamePath, nil
	}
	return namelessTwin(r, here, source, hasPackages)
}

// projectNamed returns the outermost of a checkout's own projects that builds a distribution, or nil.
func projectNamed(r *core.Readers, c *git.Checkout, name string) *project.Python {
	dirs, _ := projectDirs(r, c) // without git, only the recorded path is known
	for _, dir := range dirs {
		if p := project.At(r.Files, filepath.Join(c.Root, dir)); p.IsNamed(name) {
			return p
		}
	}
	return nil
}

func namelessTwin(r *core.Readers, here, source checkout.Place, hasPackages func(*project.Python) bool) (twin *project.Python, maybe []string) {
	candidates, err := namelessProjects(r, here, source)
	matches := slices.DeleteFunc(slices.Clone(candidates), func(p *project.Python) bool { return !hasPackages(p) })
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case !here.IsOtherWorktree(source):
		return nil, nil
	case err != nil:
		return nil, []string{here.Checkout.Root}
	case len(matches) > 1:
		candidates = matches
	}
	for _, p := range candidates {
		maybe = append(maybe, p.Dir)
	}
	return nil, maybe
}

// namelessProjects leaves out those that the source's checkout has too, beside the source: they are its siblings.
func namelessProjects(r *core.Readers, here, source checkout.Place) ([]*project.Python, error) {
	dirs, err := projectDirs(r, here.Checkout)
	var found []*project.Python
	for _, dir := range dirs {
		there := filepath.Join(source.Checkout.Root, dir)
		if isSibling := !files.Equal(there, source.Real) && project.IsRoot(r.Files, there); isSibling {
			continue
		}
		if p := project.At(r.Files, filepath.Join(here.Checkout.Root, dir)); p != nil && p.Name == "" {
			found = append(found, p)
		}
	}
	return found, err
}

// Provides reports whether a module is one that marks a project as its home, which tests and a namespace do not.
func Provides(p *project.Python, module string) bool {
	at := p.Locate(module)
	return at != "" && !project.Auxiliary(module) && !project.IsNamespace(p.Files, at)
}

// projectDirs returns the directories of a checkout's own projects, from its root and the outermost first.
func projectDirs(r *core.Readers, c *git.Checkout) ([]string, error) {
	type listing struct {
		markers []string
		err     error
	}
	listed := core.Remember(r, "project markers "+c.Root, func() listing {
		markers, err := r.Git.FilesNamed(r.Ctx, c, project.Markers()...)
		return listing{markers, err}
	})
	markers := slices.DeleteFunc(slices.Clone(listed.markers), project.IsIncidental)
	depth := func(marker string) int { return strings.Count(marker, "/") }
	slices.SortFunc(markers, func(a, b string) int {
		return cmp.Or(depth(a)-depth(b), cmp.Compare(filepath.Dir(a), filepath.Dir(b)))
	})
	var dirs []string
	for _, marker := range markers {
		dirs = append(dirs, filepath.Dir(marker))
	}
	return slices.Compact(dirs), listed.err
}
