// Package checkout is the subject of places: which checkout, worktree or install a
// path is part of, and whether its commit and version are the expected ones.
package checkout

import (
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/internal/files"
)

// ReadPlace looks at a path.
func ReadPlace(r *core.Readers, path string) Place {
	p := Place{Path: path, Real: r.Files.Real(path)}
	slashed := filepath.ToSlash(p.Real)
	p.Installed = dist.InSite(p.Real) || strings.Contains(slashed, "/node_modules/")
	if !p.Installed {
		p.Checkout = ReadCheckout(r, p.Real)
	}
	p.IsRoot = p.Checkout != nil && p.Checkout.Root == p.Real || project.IsRoot(r.Files, p.Real)
	return p
}

// ReadCheckout leaves out a repository of dotfiles, below which everything lies.
func ReadCheckout(r *core.Readers, path string) *git.Checkout {
	c := git.Find(r.Files, path)
	if c == nil || files.Within(r.Files.Real(r.Host.User.Home), c.Root) {
		return nil
	}
	return c
}

// ReadStatus returns the state of the checkout that a place is source in, or nil.
// What merely lies below a repository, as under Homebrew or pyenv, is not.
func ReadStatus(r *core.Readers, p Place) *git.Status {
	if p.Checkout == nil {
		return nil
	}
	s := r.Git.Status(r.Ctx, p.Checkout)
	if s.Err != nil || s.Tracks(p.Real) {
		return s
	}
	// A new or generated file in a project whose settings are tracked.
	if owner := project.Find(r.Files, p.Real); owner != nil && s.Tracks(owner.Dir) && !InEnvironment(r.Files, p.Real, owner.Dir) {
		return s
	}
	return nil
}

// InEnvironment reports whether path lies in a venv or conda environment below root.
func InEnvironment(fsys *files.FS, path, root string) bool {
	environment := fsys.Nearest(path, "pyvenv.cfg", "conda-meta")
	return environment != "" && environment != root && files.Within(environment, root)
}

// ReadRevision resolves a name in a checkout, which may be nil. A hash stands for itself.
func ReadRevision(r *core.Readers, c *git.Checkout, given string) Revision {
	revision := Revision{Given: given, Err: git.ErrNoRevision}
	if c != nil && (len(given) < 7 || !git.IsHash(given)) {
		revision.Commit, revision.Err = r.Git.Resolve(r.Ctx, c, given)
	}
	if revision.Err != nil && git.IsHash(given) {
		revision.Commit, revision.Err = given, nil
	}
	return revision
}

// ReadExpected is ReadPlace for an expectation, and returns nil when there is none.
func ReadExpected(r *core.Readers, path string) *Place {
	if path == "" {
		return nil
	}
	return new(ReadPlace(r, path))
}
