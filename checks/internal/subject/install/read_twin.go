package install

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
)

// namelessTwin finds, by its packages, a project that states no name and that d was installed from in another
// checkout. Where they do not settle it in a worktree of the same repository, it returns the places that it may be in.
func namelessTwin(r *core.Readers, here checkout.Place, d *dist.Dist) (twin *project.Python, maybe []string) {
	if d.Source == "" || here.Checkout == nil || here.Installed {
		return nil, nil
	}
	source := checkout.ReadPlace(r, d.Source)
	if source.Checkout == nil || here.Checkout.Is(source.Checkout) {
		return nil, nil
	}
	candidates, err := namelessProjects(r, here, source)
	matches := slices.DeleteFunc(slices.Clone(candidates), func(p *project.Python) bool { return !isProjectOf(p, d) })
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
	markers, err := r.Git.FilesNamed(r.Ctx, here.Checkout, project.Markers()...)
	var dirs []string
	for _, marker := range markers {
		dir := filepath.Dir(marker)
		there := filepath.Join(source.Checkout.Root, dir)
		isSibling := !files.Equal(there, source.Real) && project.IsRoot(r.Files, there)
		if !isSibling && !project.IsIncidental(marker) {
			dirs = append(dirs, filepath.Join(here.Checkout.Root, dir))
		}
	}
	slices.Sort(dirs)
	var found []*project.Python
	for _, dir := range slices.Compact(dirs) {
		if p := project.At(r.Files, dir); p != nil && p.Name == "" {
			found = append(found, p)
		}
	}
	return found, err
}
