package main

import (
	"errors"
	"slices"
	"strings"

	"selfcheck/checks"
	"selfcheck/internal/words"
	"selfcheck/report"
)

// hintForQuotes is for a command line after --via whose arguments were taken for selfcheck's own.
func hintForQuotes(otherwise report.Message) report.Message {
	return say("put a whole command line in quotes, as in --via 'python -m pytest'; %s", otherwise)
}

func followsVia(args []string, word string) bool {
	via := slices.IndexFunc(args, func(arg string) bool { return arg == "--via" || strings.HasPrefix(arg, "--via=") })
	return via >= 0 && slices.Index(args, word) > via
}

// suspectQuotes adds to the hint of a usage error, where a path after --via was taken for a module.
func suspectQuotes(err error, check *checks.Check, args []string, subject string) error {
	bad, isUsage := errors.AsType[*report.UsageError](err)
	isPath := strings.Contains(subject, "/") && check.Name == "import"
	if !isUsage || !isPath || !followsVia(args, subject) {
		return err
	}
	return usage(bad.Problem, hintForQuotes(bad.Hint))
}

// noteStrayTests is for --via pytest tests, where a pass for the tests would read like one for the project.
func noteStrayTests(check *checks.Check, args []string, settings map[string]checks.Setting) []report.Unchecked {
	subject := subjectOf(settings)
	top, _, _ := strings.Cut(subject, ".")
	namesTests := check.Name == "import" && words.In(top, "test tests testing spec specs")
	runsPytest := strings.Contains(strings.Join(settings["via"].Values, ""), "pytest")
	if !namesTests || !runsPytest || !followsVia(args, subject) {
		return nil
	}
	return []report.Unchecked{{
		What: say("the code under test, since %s was taken for the %s", report.Module(subject), report.Name(check.Subject)),
		Hint: say("if it is an argument of --via, put that whole command line in quotes"),
	}}
}
