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
	return via >= 0 && slices.Contains(args[via+1:], word)
}

// mayBeArgumentOfVia leaves out the checks whose subject is a directory anyway.
func mayBeArgumentOfVia(check *checks.Check, args []string, subject string) bool {
	return words.In(check.Name, "import editable fresh") && followsVia(args, subject)
}

// suspectQuotes adds to the hint of a usage error, where a path after --via was taken for a name.
func suspectQuotes(err error, check *checks.Check, args []string, subject string) error {
	bad, isUsage := errors.AsType[*report.UsageError](err)
	isPath := strings.Contains(subject, "/") || subject == "." || strings.HasSuffix(subject, ".py")
	if !isUsage || !isPath || !mayBeArgumentOfVia(check, args, subject) {
		return err
	}
	return usage(bad.Problem, hintForQuotes(bad.Hint))
}

// noteStrayArgument is for --via pytest tests or --via python tool.py, where a verdict on the
// last word would read like one on the project.
func noteStrayArgument(check *checks.Check, args []string, settings map[string]checks.Setting) []report.Unchecked {
	subject := subjectOf(settings)
	top, _, _ := strings.Cut(subject, ".")
	via := strings.Join(settings["via"].Values, "")
	runsPytest := strings.Contains(via, "pytest") || strings.Contains(via, "py.test")
	namesTests := runsPytest && words.In(top, "test tests testing spec specs")
	looksStray := namesTests || strings.HasSuffix(subject, ".py")
	if !looksStray || !mayBeArgumentOfVia(check, args, subject) {
		return nil
	}
	return []report.Unchecked{{
		What: say("the code under test, since %s was taken for the %s", report.Module(subject), report.Name(check.Subject)),
		Hint: say("if it is an argument of --via, put that whole command line in quotes"),
	}}
}
