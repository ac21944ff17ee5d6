package command

import (
	"errors"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/loader"
	"selfcheck/report"
)

// showLibraries shows the libraries from outside the system. l may be nil.
func showLibraries(l *Libraries) []report.Evidence {
	if l == nil {
		return nil
	}
	return phrase.Few(l.Outside, func(library loader.Library) report.Evidence {
		chooser := report.Say("the loader's cache or another library")
		if library.ChosenBy != "" {
			chooser = report.Say("%s", report.Name(library.ChosenBy))
		}
		target := phrase.When(library.Real != library.Path, report.Say("%s", report.Path(library.Real)))
		return report.Fact("library", report.Say("%s (chosen by %s)", report.Join(" -> ", report.Path(library.Path), target), chooser))
	})
}

func describeLibraryNames(names []string) report.Message {
	if executable.IsPath(names[0]) {
		return report.List[report.Path](names)
	}
	return report.List[report.Name](names)
}

func describeUnlisted(l *Libraries) report.Unchecked {
	why := phrase.Reason(l.Err)
	for _, own := range []error{errUnlistable, loader.ErrNoList, core.ErrTracked, core.ErrStranger} {
		if errors.Is(l.Err, own) {
			why = report.Say("%s", report.Name(own.Error()))
		}
	}
	if errors.Is(l.Err, ErrNotAsked) {
		why = report.Say("it is not the system's, and --no-exec forbids running it")
	}
	return report.Unchecked{
		What: report.Say("its libraries, which are up to %s (%s)", report.Path(l.Program.Loader), why),
		Hint: report.Say("if you trust the program: %s", report.Command("ldd -r %s", report.Path(l.Program.File))),
	}
}
