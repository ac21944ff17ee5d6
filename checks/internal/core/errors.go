package core

import (
	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

// A Halt ends a check early with findings, which is no error of the user's.
type Halt finding.List

func (Halt) Error() string { return "the check ended early" }

// Usage ends a check whose input is malformed. The problem is lower case and
// quotes the value, and the hint guesses what the user meant.
func Usage(problem, hint report.Message) error {
	return &report.UsageError{Problem: problem, Hint: hint}
}

// NoSuchPath is the usage error for a flag whose path leads nowhere.
func NoSuchPath(flag, path string) error {
	return Usage(report.Say(`--%s: "%s" does not exist`, report.Name(flag), report.Path(path)),
		report.Say("check the spelling; --show-paths shows the path as it was read"))
}
