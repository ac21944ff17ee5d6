package rules

import (
	"context"
	"errors"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/report"
)

// Command judges whether a name runs anything, and the same thing for everyone.
// searched names the PATH that was used.
func Command(c *gather.Command, searched message) Findings {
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
	return CannotStart(first.Final())
}

func inTheWay(c *gather.Command, hit, first *executable.Hit) Findings {
	instead := say("Nothing else runs.")
	if first != nil {
		instead = say("%s runs instead.", path(first.Path()))
	}
	switch {
	case hit.Fault == executable.DeadLink || hit.Fault == executable.LinkLoop:
		return deadLink.fail(
			say("%s is %s. %s", path(hit.Path()), evidence.Defect(hit.Program), instead),
			say("point the link at the build you mean, or delete it"))
	case hit.Fault == executable.NotExecutable && first == nil:
		return notExecutable.fail(say("%s is not executable.", path(hit.Path())), say("chmod +x %s", quoted(path(hit.File()))))
	case hit.TildeEntry != "" && !hit.Passed() && (first == nil || hit.File() != first.File()):
		return pathDisagrees.fail(
			say("PATH has the entry %s with a literal tilde. bash runs %s for %s, but programs skip it. For them: %s",
				dir(hit.TildeEntry), path(hit.Path()), name(c.Name), instead),
			say("write $HOME for ~ where PATH is set"))
	}
	return nil
}

func notFound(c *gather.Command, searched message) Findings {
	switch {
	case !c.Searched && len(c.Hits) > 0:
		return commandMissing.fail(say("%s is a directory, not a program.", dir(c.Name)), say("name the program in it"))
	case !c.Searched:
		return commandMissing.fail(say("%s does not exist.", report.File(c.Name)), say("build or install it, or correct the path"))
	case c.InShell != nil:
		return commandMissing.fail(
			say("%s is not on %s, though your own PATH has it as %s.", name(c.Name), searched, path(c.InShell.Path())),
			say("give that launcher the absolute path, or add its directory to that PATH"))
	}
	return commandMissing.fail(
		say("%s is in none of the %s directories of %s.", name(c.Name), number(c.Entries), searched),
		say("install it, or add its directory to PATH"))
}

// CannotStart says why a program that a search would pick does not start.
func CannotStart(p *executable.Program) Findings {
	switch {
	case p.Fault == executable.NoShimTarget:
		having := say("No installed version has it.")
		if len(p.Shim.Having) > 0 {
			having = say("These have it: %s.", evidence.ShimVersions(p.Shim, p.Shim.Having))
		}
		return shimWithoutTarget.fail(
			say("%s is a shim with nothing behind it: %s. %s", path(p.Path()), evidence.Shim(p.Shim), having),
			say("select a version that has it, or install it into the selected one"))
	case p.Fault != executable.DeadShebang:
		return nil
	case strings.HasSuffix(p.Script.Interpreter, "\r"):
		return deadShebang.fail(
			say("%s has CRLF line ends, so its shebang names %s, with a carriage return.", path(p.File()), evidence.Shebang(p.Script)),
			say("save it with LF line ends"))
	case p.Script.Unsplit:
		return deadShebang.fail(
			say("%s has several words after env in its shebang, which Linux takes for one name.", path(p.File())),
			say("write env -S there"))
	case p.Script.Runs != nil && p.Script.Runs.Fault != executable.Sound:
		return CannotStart(p.Script.Runs)
	case !executable.IsPath(p.Script.Interpreter):
		return deadShebang.fail(
			say("%s needs %s, which is not on that PATH.", path(p.Path()), evidence.Shebang(p.Script)),
			say("install %s, or add its directory to PATH", evidence.Shebang(p.Script)))
	}
	return deadShebang.fail(
		say("%s starts with a shebang for %s, which cannot be run.", path(p.Path()), evidence.Shebang(p.Script)),
		say("reinstall it; a venv that was moved has to be made again"))
}

// Shell holds what `type` said against the first hit on PATH.
func Shell(c *gather.Command, view executable.ShellView, agrees bool) Findings {
	first, subject := c.First(), name(c.Name)
	if agrees || first == nil && view.Kind == executable.NotFound {
		return nil
	}
	target, want := say("something else"), say("nothing")
	if view.Target != "" {
		target = say("%s", path(view.Target))
	}
	if first != nil {
		want = say("%s", path(first.Path()))
	}
	what := say("In your shell, %s is the %s that leads to %s, while PATH has %s.", subject, name(view.Kind), target, want)
	next := say("run selfcheck from that same shell, so that both see one PATH")
	switch view.Kind {
	case executable.Alias:
		next = say("unalias %s, and remove the alias from your shell's start-up files", subject)
	case executable.Function:
		next = say("unset -f %s, or run it as: command %s", subject, subject)
	case executable.Hashed, executable.OnPath:
		next = say("hash -r")
	case executable.Builtin:
		what, next = say("In your shell, %s is a builtin, while PATH has %s.", subject, want), say("run it by its path")
	case executable.NotFound:
		what = say("Your shell does not find %s, while this PATH has %s.", subject, want)
	}
	return shellOverride.fail(what, next)
}

// Version holds a program's version against the wanted one, which may be
// empty. A version that cannot be had is only a warning unless one is wanted.
func Version(c *gather.Command, v gather.Version, arg, wanted string) Findings {
	program, needed := path(c.Program.Path()), wanted != ""
	why, next := say("%s printed none", name(arg)), say("pass the argument that prints it with --version-arg")
	switch {
	case v.Err == nil:
		return ExpectVersion(say("%s", program), v.Token, wanted)
	case errors.Is(v.Err, gather.ErrNotAsked) && !needed:
		return nil
	case errors.Is(v.Err, gather.ErrTracked), errors.Is(v.Err, gather.ErrStranger):
		return consentNeeded.unknown(
			say("selfcheck found %s by itself and did not run it: %s.", program, name(v.Err.Error())),
			say("if you trust it, name it on the command line: selfcheck binary %s; or pass --no-exec", quoted(path(c.Name))))
	case executable.Unloadable(v.Err) && c.Program.BareText:
		why, next = say("it has no shebang, so only a shell can run it"), say("give it a first line such as #!/bin/sh")
	case executable.Unloadable(v.Err):
		return notExecutable.fail(
			say("%s cannot be started: it is damaged, or built for another system.", program),
			say("build or download it again for this machine"))
	case errors.Is(v.Err, gather.ErrNotAsked):
		why, next = say("--no-exec forbids asking"), say("leave out --no-exec")
	case errors.Is(v.Err, executable.ErrSelection):
		why, next = say("%s", name(executable.ErrSelection.Error())), say("if you trust this directory, run it yourself with %s", name(arg))
	case errors.Is(v.Err, git.ErrNoAnswer):
		return Unreadable(say("It cannot be told whether %s came with a clone", program), v.Err)
	case errors.Is(v.Err, context.DeadlineExceeded):
		why = say("%s did not end in time (2 s at most)", name(arg))
	case !errors.Is(v.Err, executable.ErrNoVersion):
		why = evidence.Reason(v.Err)
	}
	what := say("The version of %s is not known: %s.", program, why)
	if needed {
		return versionUnknown.unknown(what, next)
	}
	return versionUnknown.warn(what, next)
}

// NewerLater warns of a newer copy that the first hit hides.
func NewerLater(c *gather.Command, v gather.Version, rivals []gather.Rival) Findings {
	for _, rival := range rivals {
		if v.IsNumbered() && rival.IsNumbered() && executable.CompareVersions(rival.Token, v.Token) > 0 {
			return newerCopyLater.warn(
				say("%s (%s) runs, but %s (%s) is newer and comes later on PATH.", path(c.First().Path()), name(v.Token), path(rival.Path()), name(rival.Token)),
				say("remove the older copy or reorder PATH, then run hash -r"))
		}
	}
	return nil
}

// UnexpectedProgram reports a command that is not the expected file.
func UnexpectedProgram(c *gather.Command, expected gather.Place) Findings {
	return unexpectedProgram.fail(
		say("%s runs %s, not %s.", CommandName(c), Resolved(c), path(expected.Path)),
		say("put the expected one first on PATH, or point %s at it", path(c.First().Path())))
}

// CommandName is the name or path that a command was asked for by.
func CommandName(c *gather.Command) report.Value {
	if c.Searched {
		return name(c.Name)
	}
	return path(c.Name)
}

// Resolved names the first hit and, if that is another file, the program behind it.
func Resolved(c *gather.Command) message {
	if first := c.First().Path(); first != c.Program.File() {
		return say("%s -> %s", path(first), path(c.Program.File()))
	}
	return say("%s", path(c.Program.File()))
}
