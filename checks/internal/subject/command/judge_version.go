package command

import (
	"context"
	"errors"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// JudgeVersion holds a program's version against the wanted one, which may be
// empty. A version that cannot be had is only a warning unless one is wanted.
func JudgeVersion(c *Command, v Version, arg, wanted string) finding.List {
	program, needed := report.Path(c.Program.Path()), wanted != ""
	why, next := report.Say("%s printed none", report.Name(arg)), report.Say("pass the argument that prints it with --version-arg")
	switch {
	case v.Err == nil:
		return checkout.JudgeVersion(report.Say("%s", program), v.Token, wanted)
	case errors.Is(v.Err, ErrNotAsked) && !needed:
		return nil
	case errors.Is(v.Err, core.ErrTracked), errors.Is(v.Err, core.ErrStranger):
		return catalogue.ConsentNeeded.Unknown(
			report.Say("selfcheck found %s by itself and did not run it: %s.", program, report.Name(v.Err.Error())),
			report.Say("if you trust it, name it on the command line: %s; or pass --no-exec",
				report.Command("selfcheck binary %s", report.Path(c.Name))))
	case executable.Unloadable(v.Err) && c.Program.BareText:
		why, next = report.Say("it has no shebang, so only a shell can run it"), report.Say("give it a first line such as #!/bin/sh")
	case executable.Unloadable(v.Err):
		return catalogue.NotExecutable.Fail(
			report.Say("%s cannot be started: it is damaged, or built for another system.", program),
			report.Say("build or download it again for this machine"))
	case errors.Is(v.Err, ErrNotAsked):
		why, next = report.Say("--no-exec forbids asking"), report.Say("leave out --no-exec")
	case errors.Is(v.Err, executable.ErrSelection):
		why, next = report.Say("%s",
			report.Name(executable.ErrSelection.Error())), report.Say("if you trust this directory, run it yourself with %s", report.Name(arg))
	case errors.Is(v.Err, executable.ErrLauncher):
		why, next = report.Say("%s", report.Name(executable.ErrLauncher.Error())), report.Say("install its package again, or delete it")
	case errors.Is(v.Err, git.ErrNoAnswer):
		return finding.Unreadable(report.Say("It cannot be told whether %s came with a clone", program), v.Err)
	case errors.Is(v.Err, context.DeadlineExceeded):
		why = report.Say("%s did not end in time (2 s at most)", report.Name(arg))
		next = report.Say("try again if the machine was busy; if that argument starts the program, pass another with --version-arg")
	case !errors.Is(v.Err, executable.ErrNoVersion):
		why = phrase.Reason(v.Err)
	}
	what := report.Say("The version of %s is not known: %s.", program, why)
	if needed {
		return catalogue.VersionUnknown.Unknown(what, next)
	}
	return catalogue.VersionUnknown.Warn(what, next)
}

// JudgeNewerLater warns of a newer copy that the first hit hides.
func JudgeNewerLater(c *Command, v Version, laterCopies []LaterCopy) finding.List {
	for _, later := range laterCopies {
		newer := later.Version
		if v.IsNumbered() && newer.IsNumbered() && executable.CompareVersions(newer.Token, v.Token) > 0 {
			return catalogue.NewerCopyLater.Warn(
				report.Say("%s (%s) runs, but %s (%s) is newer and comes later on PATH.",
					report.Path(c.First().Path()), report.Version(v.Token), report.Path(later.Program.Path()), report.Version(newer.Token)),
				report.Say("remove the older copy or reorder PATH, then %s", phrase.Rehash()))
		}
	}
	return nil
}
