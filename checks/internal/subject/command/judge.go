package command

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// Judge judges whether a name runs anything, and the same thing for everyone.
// searched names the PATH that was used.
func Judge(c *Command, searched report.Message) finding.List {
	first := c.First()
	ahead := c.Hits
	if first != nil {
		ahead = c.Hits[:slices.Index(c.Hits, first)]
	}
	for _, hit := range ahead {
		if findings := inTheWay(c, hit, first); len(findings) > 0 {
			return findings
		}
	}
	if first == nil {
		return notFound(c, searched)
	}
	return JudgeCannotStart(first.Final())
}

func inTheWay(c *Command, hit, first *executable.Hit) finding.List {
	instead := report.Say("Nothing else runs.")
	if first != nil {
		instead = report.Say("%s runs instead.", report.Path(first.Path()))
	}
	isAnotherFile := first == nil || hit.File() != first.File()
	switch {
	case hit.Fault == executable.DeadLink || hit.Fault == executable.LinkLoop:
		return catalogue.DeadLink.Fail(
			report.Say("%s is %s. %s", report.Path(hit.Path()), DescribeDefect(hit.Program), instead),
			report.Say("point the link at the build you mean, or delete it"))
	case hit.Fault == executable.NotExecutable && first == nil:
		return catalogue.NotExecutable.Fail(report.Say("%s is not executable.", report.Path(hit.Path())),
			report.Command("chmod +x %s", report.Path(hit.File())))
	case hit.TildeEntry != "" && !hit.Passed() && isAnotherFile:
		return catalogue.PathDisagrees.Fail(
			report.Say("PATH has the entry %s with a literal tilde. bash runs %s for %s, but programs skip it. For them: %s",
				report.Dir(hit.TildeEntry), report.Path(hit.Path()), report.Name(c.Name), instead),
			report.Say("write $HOME for ~ where PATH is set"))
	}
	return nil
}

func notFound(c *Command, searched report.Message) finding.List {
	switch {
	case !c.Searched && len(c.Hits) > 0:
		return catalogue.CommandMissing.Fail(report.Say("%s is a directory, not a program.", report.Dir(c.Name)),
			report.Say("name the program in it"))
	case !c.Searched:
		return catalogue.CommandMissing.Fail(report.Say("%s does not exist.", report.File(c.Name)),
			report.Say("build or install it, or correct the path"))
	case c.InShell != nil:
		return catalogue.CommandMissing.Fail(
			report.Say("%s is not on %s, though your own PATH has it as %s.", report.Name(c.Name), searched, report.Path(c.InShell.Path())),
			report.Say("give that launcher the absolute path, or add its directory to that PATH"))
	}
	return catalogue.CommandMissing.Fail(
		report.Say("%s is in no directory of %s (%s searched).", report.Name(c.Name), searched, report.Number(c.Entries)),
		report.Say("install it, or add its directory to PATH"))
}

// JudgeCannotStart says why a program that a search would pick does not start.
func JudgeCannotStart(p *executable.Program) finding.List {
	switch {
	case p.Fault == executable.NoShimTarget:
		having := report.Say("No installed version has it.")
		if len(p.Shim.Having) > 0 {
			having = report.Say("These have it: %s.", DescribeShimVersions(p.Shim, p.Shim.Having))
		}
		return catalogue.ShimWithoutTarget.Fail(
			report.Say("%s is a shim with nothing behind it: %s. %s", report.Path(p.Path()), DescribeShim(p.Shim), having),
			report.Say("select a version that has it, or install it into the selected one"))
	case p.Fault == executable.StoreStub:
		return catalogue.ShimWithoutTarget.Fail(
			report.Say("%s is no Python: it only opens the Microsoft Store.", report.Path(p.Path())),
			report.Say("use python or py, put your Python ahead of it on PATH, or turn it off under App execution aliases in Settings"))
	case p.Fault != executable.DeadShebang:
		return nil
	case strings.HasSuffix(p.Script.Interpreter, "\r"):
		return catalogue.DeadShebang.Fail(
			report.Say("%s has CRLF line ends, so its shebang names %s, with a carriage return.", report.Path(p.File()),
				DescribeShebang(p.Script)),
			report.Say("save it with LF line ends"))
	case p.Script.Unsplit:
		return catalogue.DeadShebang.Fail(
			report.Say("%s has several words after env in its shebang, which Linux takes for one name.", report.Path(p.File())),
			report.Say("write env -S there"))
	case p.Script.Runs != nil && p.Script.Runs.Fault != executable.Sound:
		return JudgeCannotStart(p.Script.Runs)
	case !executable.IsPath(p.Script.Interpreter):
		return catalogue.DeadShebang.Fail(
			report.Say("%s needs %s, which is not on that PATH.", report.Path(p.Path()), DescribeShebang(p.Script)),
			report.Say("install %s, or add its directory to PATH", DescribeShebang(p.Script)))
	}
	return catalogue.DeadShebang.Fail(
		report.Say("%s starts with a shebang for %s, which cannot be run.", report.Path(p.Path()), DescribeShebang(p.Script)),
		report.Say("reinstall it; a venv that was moved has to be made again"))
}

// JudgeShell holds what `type` said against the first hit on PATH.
func JudgeShell(c *Command, view ShellAnswer) finding.List {
	first, subject := c.First(), report.Name(c.Name)
	if view.IsFirstHit || first == nil && view.Kind == executable.NotFound {
		return nil
	}
	target, want := report.Say("something else"), report.Say("nothing")
	if view.Target != "" {
		target = report.Say("%s", report.Path(view.Target))
	}
	if first != nil {
		want = report.Say("%s", report.Path(first.Path()))
	}
	what := report.Say("In your shell, %s is the %s that leads to %s, while PATH has %s.", subject, report.Name(view.Kind), target, want)
	next := report.Say("run selfcheck from that same shell, so that both see one PATH")
	switch view.Kind {
	case executable.Alias:
		next = report.Say("%s, and remove the alias from your shell's start-up files", report.Command("unalias %s", subject))
	case executable.Function:
		next = report.Say("%s, or run it as: %s", report.Command("unset -f %s", subject), report.Command("command %s", subject))
	case executable.Hashed, executable.OnPath:
		next = report.Command("hash -r")
	case executable.Builtin:
		what, next = report.Say("In your shell, %s is a builtin, while PATH has %s.", subject, want), report.Say("run it by its path")
	case executable.NotFound:
		what = report.Say("Your shell does not find %s, while this PATH has %s.", subject, want)
	}
	return catalogue.ShellOverride.Fail(what, next)
}

// JudgeUnexpectedProgram reports a command that is not the expected file.
func JudgeUnexpectedProgram(c *Command, expected checkout.Place) finding.List {
	return catalogue.UnexpectedProgram.Fail(
		report.Say("%s runs %s, not %s.", DescribeName(c), DescribeResolved(c), report.Path(expected.Path)),
		report.Say("put the expected one first on PATH, or point %s at it", report.Path(c.First().Path())))
}

// notAShellAnswer rejects a --shell-says that cannot be about this command.
func notAShellAnswer(c *Command) error {
	return core.Usage(report.Say("--shell-says is not what a shell says about the command %s", DescribeName(c)),
		report.Say(`pass it as --shell-says "$(type %s 2>&1)"`, DescribeName(c)))
}
