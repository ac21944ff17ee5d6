package command

import (
	"path/filepath"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// codeOf returns where a command's code is, and whether edits there need no build.
func codeOf(r *core.Readers, c *Command) (code checkout.Place, live bool) {
	if c.Dist != nil && c.Dist.Kind == dist.Editable && c.Dist.Source != "" {
		return checkout.ReadPlace(r, c.Dist.Source), true
	}
	if c.Cargo != nil && c.Cargo.Dir != "" {
		return checkout.ReadPlace(r, c.Cargo.Dir), false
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
	here := checkout.ReadCheckout(r, r.Host.Cwd)
	code, _ := codeOf(r, c)
	if !here.SameRepository(code.Checkout) || checkout.InEnvironment(r.Files, code.Real, code.Checkout.Root) || c.Installer == "Homebrew" {
		return ""
	}
	if c.Go != nil && c.Go.Module != "" && goModuleDir(r, code.Checkout.Root, c.Go.Module) == "" {
		return ""
	}
	return here.Root
}

// PrefetchSource starts git on a source, which may be empty. git status is the longest
// step of the check, and need not wait for the search of PATH and the reading of the program.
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
	b.Code = code
	b.Inside = b.Source.Surrounds(code) && !code.Installed
	if c.Dist != nil && !live { // a venv in the checkout may hold any release
		b.Inside = b.Inside && c.Dist.Source != "" && b.Source.Surrounds(checkout.ReadPlace(r, c.Dist.Source))
	}
	built := c.Program
	if !b.Inside && !b.Source.IsOtherWorktree(code) {
		b.Twin = twinIn(r, b.Source, c.Program)
	}
	if b.Twin != nil {
		built, code = b.Twin, checkout.ReadPlace(r, b.Twin.File())
		b.Code, b.Inside = code, true
	}
	// Git's answer about a superproject leaves out the files of its submodules.
	checkoutsDiffer := b.Source.Checkout != nil && code.Checkout != nil && !code.Checkout.Is(b.Source.Checkout)
	if b.Inside && checkoutsDiffer {
		b.Source = checkout.ReadPlace(r, code.Checkout.Root)
	}
	module := moduleDir(r, b, c) // while git runs
	if b.Source.Checkout != nil {
		b.Git = r.Git.Status(r.Ctx, b.Source.Checkout)
		b.Err = b.Git.Err
	}
	if b.Err != nil || b.Source.IsOtherWorktree(code) {
		return b
	}
	// A tracked script is its own source.
	tracked := func() bool { return b.Git != nil && b.Git.Tracks(built.File()) }
	if b.Inside && (live || tracked()) {
		return b
	}
	v := version()
	nested := c.Go != nil && b.Source.Checkout.Nested(r.Files)
	claim := claimOf(v, c.Go, nested)
	if c.Cargo != nil && c.Cargo.Commit != "" {
		claim = commitClaim{commit: c.Cargo.Commit, from: FromCargo}
	}
	b.Commit, b.CommitFrom, b.Dirty = claim.commit, claim.from, claim.dirty
	// A package in the checkout has the version of its manifest at every commit.
	manifestVersion := b.Inside && isManifestVersion(r, c, v, module)
	if claim.tag != "" && b.Git != nil && !manifestVersion {
		b.Commit, b.Err = r.Git.Tag(r.Ctx, b.Source.Checkout, claim.tag)
		b.CommitFrom = FromTag
	}
	if b.Err == nil && (b.Inside || b.Commit != "") {
		sources, err := artifact.SourceFiles(r, module, built.File(), b.Git, isCleanBuildOfHead(b, v, c.Go))
		b.Newer, b.Err = artifact.NotBuiltInto(r.Files, built.File(), built.Modified, sources), err
	}
	return b
}

func isManifestVersion(r *core.Readers, c *Command, v Version, module string) bool {
	switch {
	case v.From == FromPackage:
		return true
	case c.Cargo != nil:
		return executable.Equals(v.Token, c.Cargo.Version)
	}
	return c.Go == nil && executable.Equals(v.Token, project.CargoVersion(r.Files, module))
}

// moduleDir narrows the source to the part that this program is built from.
func moduleDir(r *core.Readers, b *Build, c *Command) string {
	root := b.Source.Real
	if c.Go != nil {
		if dir := goModuleDir(r, root, c.Go.Module); dir != "" {
			return dir
		}
	}
	dir := r.Files.Nearest(filepath.Dir(b.Code.Real), "go.mod", "Cargo.toml", "package.json", "pyproject.toml")
	if c.Cargo != nil && c.Cargo.Dir != "" { // a crate is built from its siblings too
		dir = project.CargoWorkspace(r.Files, b.Code.Real)
	}
	if b.Inside && files.Within(dir, root) {
		return dir
	}
	return root
}

func goModuleDir(r *core.Readers, root, module string) string {
	for _, pattern := range []string{"go.mod", "*/go.mod", "*/*/go.mod", "*/*/*/go.mod"} {
		for _, file := range r.Files.Glob(root, pattern) {
			dir := filepath.Dir(file)
			if project.GoModule(r.Files, dir) == module && (dir == root || !r.Files.Exists(filepath.Join(dir, ".git"))) {
				return dir
			}
		}
	}
	return ""
}
