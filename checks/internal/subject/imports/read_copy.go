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

// A Copy is a module that a name could load, and whose it is.
type Copy struct {
	*python.Copy
	// At is the copy's file, or a namespace package's first directory.
	At checkout.Place
	// Owner is nil for a copy that no distribution installed.
	Owner *dist.Dist
	// Project is the source tree that the copy is part of, or nil.
	Project *project.Python
	// Empty reports whether a namespace package is only a directory of that name.
	Empty bool
	// Copied reports whether an installer wrote the copy's own files, as pip --target does anywhere.
	Copied bool

	portions []checkout.Place
}

// Installed reports whether the copy is one that the environment provides.
func (c *Copy) Installed() bool {
	return c.Owner != nil || c.From(python.FromSite, python.FromUserSite, python.FromPth) || c.Finder != ""
}

// Editable reports whether an editable install leads to the copy.
func (c *Copy) Editable() bool { return c.Owner != nil && c.Owner.Kind == dist.Editable }

// Site returns the directory that the copy, or the hook that leads to it, is installed in.
func (c *Copy) Site() string {
	switch {
	case c.Editable():
		return c.Owner.Site
	case c.From(python.FromPth):
		return filepath.Dir(c.Entry.Line.File)
	case c.Entry != nil:
		return c.Entry.Dir
	}
	return filepath.Dir(c.Finder)
}

// Root returns the top of the checkout or project that the copy is source in, or "".
func (c *Copy) Root() string {
	switch {
	case c.At.Checkout != nil:
		return c.At.Checkout.Root
	case c.Project != nil:
		return c.Project.Dir
	}
	return ""
}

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
	if c.Owner == nil && parent != nil && parent.Owner != nil && files.Within(c.Origin, parent.Place()) {
		c.Owner = parent.Owner
	}
	c.Copied = c.Owner != nil && c.Owner.Kind != dist.Editable && c.Owner.Kind != dist.Leftover && files.Within(c.At.Real, r.Files.Real(c.Owner.Site))
	return c
}

func ownerOf(c *python.Copy, name string, related []*dist.Dist) *dist.Dist {
	entries := []string{""}
	for _, root := range append([]string{filepath.Dir(c.Place())}, c.Roots...) {
		entries = append(entries, filepath.Join(root, strings.Repeat("../", strings.Count(name, "."))))
	}
	for _, owns := range []func(*dist.Dist) bool{
		func(d *dist.Dist) bool {
			altered, _ := d.Altered(c.Origin)
			return d.Lists(c.Origin) && !altered
		},
		func(d *dist.Dist) bool { return d.Lists(c.Origin) || d.Lists(c.Place()) },
		func(d *dist.Dist) bool {
			return d.Kind == dist.Editable && slices.ContainsFunc(entries, func(dir string) bool { return d.Reaches(c.Origin, dir, c.Finder) })
		},
		func(d *dist.Dist) bool {
			unlisted := d.Record == nil || len(d.Damage) > 0
			return unlisted && d.Kind != dist.Leftover && d.Kind != dist.Editable && d.Site == entries[1] && d.Claims(name)
		},
	} {
		if i := slices.IndexFunc(related, owns); i >= 0 {
			return related[i]
		}
	}
	return nil
}
