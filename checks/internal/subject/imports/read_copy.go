package imports

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
)

func describeCopy(r *core.Readers, found *python.Copy, name string, related []*dist.Dist, parent *Copy) *Copy {
	c := &Copy{Copy: found}
	if c.Standard() {
		c.At = checkout.Place{Path: c.Origin, Real: r.Files.Real(c.Origin), Installed: true}
		return c
	}
	if c.Kind == python.Namespace {
		c.At = checkout.ReadPlace(r, c.Place())
		for _, dir := range c.Dirs {
			c.portions = append(c.portions, checkout.ReadPlace(r, dir))
		}
		c.Empty = c.Finder == "" && !project.HoldsModules(r.Files, c.Dirs...)
		return c
	}
	c.At = checkout.ReadPlace(r, c.Origin)
	if !c.At.Installed {
		c.Project = project.Find(r.Files, filepath.Dir(c.At.Real))
	}
	c.Owner = ownerOf(found, name, related)
	if c.Owner == nil && parent != nil && files.Within(c.Origin, parent.Place()) {
		c.Owner = parent.Owner
	}
	c.Copied = c.Owner != nil && installsFiles(c.Owner) && files.Within(c.At.Real, r.Files.Real(c.Owner.Site))
	return c
}

// installsFiles reports whether a distribution keeps its own copy of its modules.
func installsFiles(d *dist.Dist) bool { return d.Kind != dist.Editable && d.Kind != dist.Leftover }

// ownerOf tries the strongest evidence first: a matching hash, a listing, an editable hook, and last a claim by name.
func ownerOf(c *python.Copy, name string, related []*dist.Dist) *dist.Dist {
	entries := []string{""}
	for _, root := range append([]string{filepath.Dir(c.Place())}, c.Roots...) {
		entries = append(entries, filepath.Join(root, strings.Repeat("../", strings.Count(name, "."))))
	}
	claims := func(d *dist.Dist) bool { return installsFiles(d) && d.Site == entries[1] && d.Claims(name) }
	for _, owns := range []func(*dist.Dist) bool{
		func(d *dist.Dist) bool {
			altered, _ := d.Altered(c.Origin)
			return d.Lists(c.Origin) && !altered
		},
		func(d *dist.Dist) bool { return d.Lists(c.Origin) || d.Lists(c.Place()) },
		func(d *dist.Dist) bool {
			return d.Kind == dist.Editable && slices.ContainsFunc(entries,
				func(dir string) bool { return d.Reaches(c.Origin, dir, c.Finder) })
		},
		func(d *dist.Dist) bool {
			unlisted := d.Record == nil || len(d.Damage) > 0
			return unlisted && claims(d)
		},
	} {
		if i := slices.IndexFunc(related, owns); i >= 0 {
			return related[i]
		}
	}
	return nil
}
