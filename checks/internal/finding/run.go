package finding

import (
	"context"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/report"
)

// ProfilePathMissing reports a path in a profile that leads nowhere.
func ProfilePathMissing(key, missing string, profile report.Message) List {
	return catalogue.ProfilePathMissing.Fail(
		report.Say("%s names %s as %s, and it does not exist.", profile, report.Dir(missing), report.Name(key)),
		report.Say("create it, correct the profile, or pass --%s", report.Name(key)))
}

// Crashed reports a fault in selfcheck itself, at a place in its own source.
func Crashed(where string) List {
	return catalogue.InternalError.Unknown(report.Say("selfcheck failed in %s.", report.Name(where)), report.Say("report this pack to the maintainers of selfcheck"))
}

// OutOfTime reports a check that did not end by itself. It may have been
// waiting for git, or for the file system to answer about some paths.
func OutOfTime(gitHung bool, paths []string) List {
	what := report.Say("The check did not finish")
	switch {
	case len(paths) > 0:
		return catalogue.TimedOut.Unknown(
			report.Say("%s: it was still waiting for %s when --timeout ran out.", what, report.List[report.Path](paths)),
			report.Say("see whether ls hangs there, as on a network mount, or allow a longer --timeout, such as --timeout 2m"))
	case gitHung:
		return Unreadable(what, git.ErrNoAnswer)
	}
	return Unreadable(what, context.DeadlineExceeded)
}
