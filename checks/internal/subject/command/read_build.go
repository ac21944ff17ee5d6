package command

import (
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// A Build is how a command stands to a source tree.
type Build struct {
	Source checkout.Place
	// Git is nil for a source that is not a checkout.
	Git *git.Status
	// At is the program, or the checkout that an editable console script runs.
	At checkout.Place
	// Inside reports whether that lies in the source's checkout.
	Inside bool
	// Commit is the one that the program names, or "".
	Commit     string
	CommitFrom VersionSource
	// Dirty reports that the program says that it was built with uncommitted changes.
	Dirty bool
	// Newer are the source files that changed after the program was built.
	Newer []string
	// Err is why the commit or the files could not be examined.
	Err error
}

// codeOf returns where a command's code is, and whether edits there need no build.
func codeOf(r *core.Readers, c *Command) (code checkout.Place, live bool) {
	if c.Dist != nil && c.Dist.Kind == dist.Editable && c.Dist.Source != "" {
		return checkout.ReadPlace(r, c.Dist.Source), true
	}
	return checkout.ReadPlace(r, c.Program.File()), false
}

// ImpliedSource returns the current checkout when the command is built in any
// worktree of the current repository, and otherwise "". A tool that was merely
// installed below the repository is not built there.
func ImpliedSource(r *core.Readers, c *Command) string {
	if c.Program == nil {
		return ""
	}
	here := checkout.CheckoutOf(r, r.Host.Cwd)
	code, _ := codeOf(r, c)
	if !here.SameRepository(code.Checkout) || checkout.InEnvironment(r.Files, code.Real, code.Checkout.Root) || c.Installer == "Homebrew" {
		return ""
	}
	if c.Go != nil && c.Go.Module != "" && goModuleDir(r, code.Checkout.Root, c.Go.Module) == "" {
		return ""
	}
	return here.Root
}

// PrefetchSource starts git on a source, so that it has answered when Build asks. source may be empty.
func PrefetchSource(r *core.Readers, source string) {
	if checkout := git.Find(r.Files, source); checkout != nil {
		parallel.Prefetch(func() { r.Git.Status(r.Ctx, checkout) })
	}
}

// ReadBuild compares a command with a source. It waits for the version only once git has answered.
func ReadBuild(r *core.Readers, c *Command, source string, version func() Version) *Build {
	b := &Build{Source: checkout.ReadPlace(r, source)}
	b.Source.Checkout = git.Find(r.Files, b.Source.Real) // named as the source, even a home counts
	code, live := codeOf(r, c)
	b.At = code
	b.Inside = b.Source.Surrounds(code) && !code.Installed
	if c.Dist != nil && !live { // a venv in the checkout may hold any release
		b.Inside = b.Inside && c.Dist.Source != "" && b.Source.Surrounds(checkout.ReadPlace(r, c.Dist.Source))
	}
	// Git's answer about a superproject leaves out the files of its submodules.
	if b.Inside && b.Source.Checkout != nil && code.Checkout != nil && !code.Checkout.Is(b.Source.Checkout) {
		b.Source = checkout.ReadPlace(r, code.Checkout.Root)
	}
	module := moduleDir(r, b, c) // while git runs
	if b.Source.Checkout != nil {
		b.Git = r.Git.Status(r.Ctx, b.Source.Checkout)
		b.Err = b.Git.Err
	}
	// A tracked script is its own source.
	if b.Err != nil || b.Source.IsOtherWorktree(code) || b.Inside && (live || b.Git != nil && b.Git.Tracks(code.Real)) {
		return b
	}
	v := version()
	findCommit(r, b, c, v)
	b.Dirty = v.Dirty() || c.Go != nil && c.Go.Modified && !b.Source.Checkout.Nested(r.Files)
	// A clean build of HEAD can only be behind by what is uncommitted now.
	clean := b.Git != nil && git.SameCommit(b.Commit, b.Git.Head) && !v.Dirty() && (c.Go == nil || !c.Go.Modified) && b.CommitFrom != FromTag
	if b.Err == nil && (b.Inside || b.Commit != "") {
		sources, err := artifact.SourceFiles(r, module, c.Program.File(), b.Git, clean)
		b.Newer, b.Err = artifact.NewerThan(r.Files, c.Program.Modified, sources), err
	}
	return b
}

func findCommit(r *core.Readers, b *Build, c *Command, v Version) {
	// In a nested worktree, Go records the outer checkout's commit, in the module's version too.
	stamped := c.Go != nil && !b.Source.Checkout.Nested(r.Files)
	misleading := c.Go != nil && !stamped && (v.Token == c.Go.ModuleVersion || git.SameCommit(v.Commit, c.Go.Revision) && v.Commit != c.Go.Linked().Commit)
	switch {
	case v.Commit != "" && !misleading:
		b.Commit, b.CommitFrom = v.Commit, v.From
	case c.Go != nil && c.Go.Linked().Commit != "":
		b.Commit, b.CommitFrom = c.Go.Linked().Commit, FromLinker
	case stamped && c.Go.Revision != "":
		b.Commit, b.CommitFrom = c.Go.Revision, FromGoStamp
	case v.Token != "" && !misleading && b.Git != nil && (v.From != FromPackage || !b.Inside):
		b.Commit, b.Err = r.Git.Tag(r.Ctx, b.Source.Checkout, strings.TrimSuffix(v.Token, "-dirty"))
		b.CommitFrom = FromTag
	}
}

// moduleDir narrows the source to the part that this program is built from.
func moduleDir(r *core.Readers, b *Build, c *Command) string {
	root := b.Source.Real
	if c.Go != nil {
		if dir := goModuleDir(r, root, c.Go.Module); dir != "" {
			return dir
		}
	}
	if dir := r.Files.Nearest(filepath.Dir(b.At.Real), "go.mod", "Cargo.toml", "package.json", "pyproject.toml"); b.Inside && files.Within(dir, root) {
		return dir
	}
	return root
}

func goModuleDir(r *core.Readers, root, module string) string {
	for _, pattern := range []string{"go.mod", "*/go.mod", "*/*/go.mod", "*/*/*/go.mod"} {
		for _, file := range r.Files.Glob(root, pattern) {
			if dir := filepath.Dir(file); project.GoModule(r.Files, dir) == module && (dir == root || !r.Files.Exists(filepath.Join(dir, ".git"))) {
				return dir
			}
		}
	}
	return ""
}
