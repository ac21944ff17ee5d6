package interpreter

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/report"
)

// JudgePathEdit reports a file of the tests that changes the path itself. tests may be nil.
func JudgePathEdit(tests *Tests) finding.List {
	if tests == nil || tests.Editor == "" {
		return nil
	}
	return catalogue.TestsEditPath.Unknown(
		report.Say("%s changes sys.path as it runs, and selfcheck never runs it, so the tests may import from elsewhere.",
			phrase.Line(tests.Editor, tests.EditorLine)),
		report.Say("replace that line by pytest's pythonpath setting, or print the module's __file__ in a test"))
}

func judgePytestNotFollowed(feature string) finding.List {
	return catalogue.OpaqueLauncher.Unknown(
		report.Say("pytest is run with %s, and only running it shows what it then puts on the path.", report.Name(feature)),
		report.Say("print the module's __file__ in a test"))
}

func judgeViaNotFollowed(target *launcher.Target) finding.List {
	if target.Kind == launcher.NotFetched {
		return catalogue.OpaqueLauncher.Unknown(
			report.Say("The command of --via would first create or change its environment."),
			report.Say("run it once, then check again"))
	}
	through := report.Say("a program that is not Python")
	if len(target.Via) > 0 {
		through = report.Say("%s", report.Name(target.Via[len(target.Via)-1]))
	}
	return catalogue.OpaqueLauncher.Unknown(
		report.Say("The command of --via goes through %s, and the Python that it starts cannot be told.", through),
		report.Say("start selfcheck through that program, and give --via only the Python command"))
}
