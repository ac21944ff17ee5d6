package rules

import (
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/report"
)

// Build judges whether a command is a current build of a source: path, commit
// and file times must all agree. Against a source that was only inferred, an
// outside install is a warning.
func Build(c *gather.Command, b *gather.Build, v gather.Version, inferred bool) Findings {
	runs, source := say("%s runs %s", CommandName(c), Resolved(c)), dir(b.Source.Path)
	relink := say("build in %s, and put that build first on PATH", source)
	if link := c.First().Path(); len(c.First().Chain) > 1 && c.Dist == nil {
		relink = say("build in %s, and point the link %s at that build", source, path(link))
	}
	if d := c.Dist; d != nil && d.Kind == dist.Editable {
		relink = say("install it from there, with pip install -e %s or uv sync, into the environment that has this command", quoted(source))
	}
	head := ""
	if b.Git != nil {
		head = b.Git.Head
	}
	switch current := git.SameCommit(b.Commit, head); {
	case b.Source.IsOtherWorktree(b.At):
		return otherWorktree.fail(say("%s, which is in %s, another worktree than %s.", runs, dir(b.At.Checkout.Root), source), relink)
	case !b.Inside && inferred:
		return outsideInstall.warn(say("%s, an install apart from %s, so builds here do not reach it.", runs, source), relink)
	case b.Err != nil:
		return Unreadable(say("%s cannot be compared with %s", CommandName(c), source), b.Err)
	case b.Commit != "" && head != "" && !current:
		next := say("rebuild it")
		if !b.Inside {
			next = relink
		}
		return commitMismatch.fail(
			say("%s, %s, but %s is at %s.", runs, join(" ", say("built from %s", commit(b.Commit)), parenthesised(join("", name(v.Token)))), source, commit(head)), next)
	case !b.Inside && !current:
		return outsideInstall.fail(say("%s, an install apart from %s that names no commit of it.", runs, source), relink)
	case len(b.Newer) > 0:
		return staleBuild(c.Program.File(), report.Time(c.Program.Modified), b.Newer)
	case b.Dirty && current && len(b.Git.Modified)+len(b.Git.Untracked) == 0:
		return dirtyBuild.warn(say("%s, which was built with uncommitted changes that %s no longer has.", runs, source), say("rebuild it"))
	case !b.Inside:
		return outsideInstall.warn(
			say("%s, a copy of the right commit outside %s. Rebuilds will not reach it.", runs, source),
			say("install it again after each build, or link to the build instead"))
	}
	return nil
}

// Output judges a build output by its age.
func Output(o *gather.Output) Findings {
	if o.Err == nil && o.Dated == 0 {
		return nothingToCompare.unknown(say("%s has no source file to date %s against.", dir(o.Source), path(o.File)),
			say("check --source; a file counts if git tracks it, or if its ending is that of code"))
	}
	if len(o.Newer) == 0 {
		return Unreadable(say("%s cannot be dated against %s", path(o.File), dir(o.Source)), o.Err)
	}
	return staleBuild(o.File, report.Time(o.Built), o.Newer)
}

func staleBuild(file string, built report.Time, newer []string) Findings {
	return likelyStaleBuild.fail(say("%s was built at %s, before the last change to %s.", path(file), built, report.List[path](newer)), say("rebuild it"))
}
