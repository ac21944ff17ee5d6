// Package finding holds what judging shares: how findings combine, and those
// that any subject can meet.
package finding

import (
	"slices"

	"selfcheck/report"
)

// A List is what a rule has to say, the root cause first.
type List = []report.Anomaly

// Decisive reports whether the findings already keep the assertion from passing.
func Decisive(findings List) bool {
	for _, anomaly := range findings {
		if anomaly.Severity != report.SeverityWarning {
			return true
		}
	}
	return false
}

// CauseOr returns the root cause if there is a decisive one, and else adds the symptom.
func CauseOr(cause, symptom List) List {
	if Decisive(cause) {
		return cause
	}
	return append(cause, symptom...)
}

// Proven keeps the failures, for when what else could not be established has been said.
func Proven(findings List) List {
	return slices.DeleteFunc(findings, func(anomaly report.Anomaly) bool { return anomaly.Severity != report.SeverityError })
}

// Lowered takes the sting out of failures that rest on a guess.
func Lowered(findings List, to report.Severity) List {
	for i := range findings {
		if findings[i].Severity == report.SeverityError {
			findings[i].Severity = to
		}
	}
	return findings
}

// Failed reports whether any of the findings is a proven failure.
func Failed(findings List) bool {
	return slices.ContainsFunc(findings, func(a report.Anomaly) bool { return a.Severity == report.SeverityError })
}
