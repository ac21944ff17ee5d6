package imports

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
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

	// portions are all the directories of a namespace package.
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

// LiesIn reports whether the copy, or a portion of a namespace package, lies in a place.
func (c *Copy) LiesIn(place checkout.Place) bool {
	if c.Kind == python.Namespace {
		return !c.Empty && slices.ContainsFunc(c.portions, place.Holds)
	}
	return place.Holds(c.At) && (!place.IsRoot || !c.Copied)
}

// Shipped reports whether a distribution installed the copy's file as it is.
func (c *Copy) Shipped() bool { return c.Standard() || c.installedAlong(c.Origin) }

// installedAlong reports whether the copy's distribution put both it and path there.
func (c *Copy) installedAlong(path string) bool {
	if c.Owner == nil {
		return false
	}
	bothListed := c.Owner.Lists(path) && c.Owner.Lists(c.Origin)
	return bothListed || c.Owner.Record == nil && !c.Editable()
}
