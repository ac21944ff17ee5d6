package command

import (
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
)

// A commitClaim is what a program says of the source that it was built from.
type commitClaim struct {
	// commit is the one that it names, or "", and from is where it does.
	commit string
	from   VersionSource
	// tag is set when it names only a version, which may be a tag of the source.
	tag string
	// dirty reports that it was built with uncommitted changes.
	dirty bool
}

// claimOf picks what to believe among a program's version and its Go build info, which may be nil.
// In a nested worktree, Go records the state of the outer checkout, so its stamp does not count.
func claimOf(v Version, build *executable.GoBuild, nestedWorktree bool) commitClaim {
	stampCounts := build != nil && !nestedWorktree
	versionCounts := build == nil || stampCounts || !repeatsStamp(v, build)
	claim := commitClaim{dirty: v.Dirty() || stampCounts && build.Modified}
	switch {
	case versionCounts && v.Commit != "":
		claim.commit, claim.from = v.Commit, v.From
	case build != nil && build.Linked().Commit != "":
		claim.commit, claim.from = build.Linked().Commit, FromLinker
	case stampCounts && build.Revision != "":
		claim.commit, claim.from = build.Revision, FromGoStamp
	case versionCounts:
		claim.tag = strings.TrimSuffix(v.Token, "-dirty")
	}
	return claim
}

// repeatsStamp reports whether a version comes from Go's stamp, as the module's version does.
func repeatsStamp(v Version, build *executable.GoBuild) bool {
	return v.Token == build.ModuleVersion || git.SameCommit(v.Commit, build.Revision) && v.Commit != build.Linked().Commit
}

// isCleanBuildOfHead reports whether a program can only be behind by what is uncommitted now.
func isCleanBuildOfHead(b *Build, v Version, build *executable.GoBuild) bool {
	ofHead := b.Git != nil && git.SameCommit(b.Commit, b.Git.Head) && b.CommitFrom != FromTag
	modified := v.Dirty() || build != nil && build.Modified
	return ofHead && !modified
}
