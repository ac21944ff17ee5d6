package checkout

import (
	"strings"

	"selfcheck/checks/internal/reader/git"
	"selfcheck/internal/files"
)

// A Place is a file or directory, and what surrounds it.
type Place struct {
	// Path is as it was named, and Real has no links in it.
	Path, Real string
	// Checkout is nil for an installed copy, even one below a repository.
	Checkout *git.Checkout
	// Installed reports whether the place lies where installers put things.
	Installed bool
	// IsRoot reports whether the place is the top of a checkout or a project.
	IsRoot bool
}

// Holds reports whether inner is part of p. An installed copy, a build tree or
// another checkout that is nested below a checkout is not that checkout.
func (p Place) Holds(inner Place) bool {
	if !files.Within(inner.Real, p.Real) {
		return false
	}
	if !p.IsRoot {
		return true
	}
	return !inner.Installed && !p.Builds(inner) && !p.Checkout.HasNested(inner.Checkout)
}

// Surrounds reports whether other is in p, or elsewhere in the checkout that p is part of.
func (p Place) Surrounds(other Place) bool {
	return other.Checkout.Is(p.Checkout) || files.Within(other.Real, p.Real) && !p.Checkout.HasNested(other.Checkout)
}

// Builds reports whether inner lies in the tree that setuptools copies p's source into.
func (p Place) Builds(inner Place) bool {
	rel := files.Rel(p.Real, inner.Real) + "/"
	return files.Within(inner.Real, p.Real) && (strings.HasPrefix(rel, "build/lib/") || strings.HasPrefix(rel, "build/lib."))
}

// IsOtherWorktree reports whether the two lie in different worktrees of one repository.
func (p Place) IsOtherWorktree(other Place) bool {
	return p.Checkout.SameRepository(other.Checkout) && !p.Checkout.Is(other.Checkout)
}

// A Revision is a commit that the user named.
type Revision struct {
	// Given is the name or hash as it was written.
	Given string
	// Commit is empty when Err says why it could not be resolved.
	Commit string
	Err    error
}
