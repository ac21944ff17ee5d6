package command

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

// judgeLibraries fails a program whose loader reports a fault. l may be nil.
func judgeLibraries(l *Libraries) finding.List {
	if l == nil || l.Sound() {
		return nil
	}
	program := report.Path(l.Program.File)
	code := catalogue.LibraryMissing
	var what, next report.Message
	// Symbols come last, since a library that is not loaded leaves its own undefined.
	switch {
	case len(l.Missing) > 0:
		what = report.Say("%s needs %s, which the loader does not find.", program, describeLibraryNames(l.Missing))
		next = report.Say("install that library, or rebuild the program against the one that you have")
	case len(l.Unusable) > 0:
		what = report.Say("%s needs %s, which the loader cannot load.", program, describeLibraryNames(l.Unusable))
		next = report.Say("reinstall that library, or remove it if it hides a sound one")
	default:
		code = catalogue.SymbolMissing
		what = report.Say("%s needs %s, which none of its libraries has.", program, report.List[report.Name](l.Undefined))
		next = report.Say("update its libraries, or rebuild it against those that you have")
	}
	if len(l.Intruders) > 0 {
		variable := report.Name(l.Intruders[0].ChosenBy)
		var paths []string
		for _, library := range l.Intruders {
			if library.ChosenBy == l.Intruders[0].ChosenBy {
				paths = append(paths, library.Path)
			}
		}
		what = report.Say("%s %s gives it %s, and without that nothing is missing.", what, variable, report.List[report.Path](paths))
		next = report.Say("take that entry out of %s where it is set", variable)
	}
	return code.Fail(what, next)
}
