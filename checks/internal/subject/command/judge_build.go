package command

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/report"
)

// JudgeBuild judges whether a command is a current build of a source: path, commit
// and file times must all agree. Against a source that was only inferred, an
// outside install is a warning.
func JudgeBuild(c *Command, b *Build, v Version, inferred bool) finding.List {
	runs, source := report.Say("%s runs %s", DescribeName(c), DescribeResolved(c)), report.Dir(b.Source.Path)
	relink := relinkAdvice(c, source)
	head := ""
	if b.Git != nil {
		head = b.Git.Head
	}
	switch current := git.SameCommit(b.Commit, head); {
	case b.Source.IsOtherWorktree(b.Code):
		return catalogue.OtherWorktree.Fail(report.Say("%s, which is in %s, another worktree than %s.", runs, report.Dir(b.Code.Checkout.Root),
			source), relink)
	case !b.Inside && inferred:
		return catalogue.OutsideInstall.Warn(report.Say("%s, an install apart from %s, so builds here do not reach it.", runs, source), relink)
	case b.Err != nil:
		return finding.Unreadable(report.Say("%s cannot be compared with %s", DescribeName(c), source), b.Err)
	case b.Commit != "" && head != "" && !current:
		next := report.Say("rebuild it")
		if !b.Inside {
			next = relink
		}
		built := report.Join(" ", report.Say("built from %s", report.Commit(b.Commit)),
			phrase.Parenthesised(report.Join("", report.Version(v.Token))))
		return catalogue.CommitMismatch.Fail(report.Say("%s, %s, but %s is at %s.", runs, built, source, report.Commit(head)), next)
	case !b.Inside && !current:
		return catalogue.OutsideInstall.Fail(report.Say("%s, an install apart from %s that names no commit of it.", runs, source), relink)
	case len(b.Newer) > 0:
		return judgeStale(c, b)
	case b.Dirty && current && len(b.Git.Modified)+len(b.Git.Untracked) == 0:
		return catalogue.DirtyBuild.Warn(report.Say("%s, which was built with uncommitted changes that %s no longer has.", runs, source),
			report.Say("rebuild it"))
	case !b.Inside:
		return catalogue.OutsideInstall.Warn(
			report.Say("%s, a copy of the right commit outside %s. Rebuilds will not reach it.", runs, source),
			report.Say("install it again after each build, or link to the build instead"))
	}
	return nil
}

func judgeStale(c *Command, b *Build) finding.List {
	built, next := c.Program, report.Say("rebuild it")
	switch {
	case b.Twin != nil:
		built, next = b.Twin, report.Say("rebuild it, and install it again")
	case c.Cargo != nil && c.Cargo.Dir != "":
		next = report.Say("install it again: %s",
			report.Command("cargo install --path %s --root %s", report.Dir(c.Cargo.Dir), report.Dir(c.Cargo.Root)))
	}
	return artifact.JudgeStaleBuild(c.Program.File(), report.Time(built.Modified), b.Newer, next)
}

// relinkAdvice says how to make a command run what is built in source.
func relinkAdvice(c *Command, source report.Dir) report.Message {
	relink := report.Say("build in %s, and put that build first on PATH", source)
	if link := c.First().Path(); len(c.First().Chain) > 1 && c.Dist == nil {
		relink = report.Say("build in %s, and point the link %s at that build", source, report.Path(link))
	}
	if d := c.Dist; d != nil && d.Kind == dist.Editable {
		relink = report.Say("install it from there, with %s or %s, into the environment that has this command",
			report.Command("pip install -e %s", source), report.Command("uv sync"))
	}
	return relink
}
