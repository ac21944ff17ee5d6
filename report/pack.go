// Package report holds the evidence pack and its three renderings. Only a
// redacted pack can be rendered.
package report

import (
	"slices"
	"time"
)

// A Pack is the answer to one assertion, in raw values.
type Pack struct {
	Time time.Time
	// Trigger is the user's reason for running the check.
	Trigger   string
	Assertion string
	// Subject is what the assertion is about. It and the next two may be nil.
	Subject            Value
	Expected, Observed Value
	Evidence           []Evidence
	// Anomalies of equal severity keep their order, so add root causes first.
	Anomalies []Anomaly
	// Unchecked holds a line or two, and has no effect on the verdict.
	Unchecked []Unchecked
	// Cwd is the directory in which a hint will be pasted. With it, paths in commands may be relative.
	Cwd string
	// Strict makes warnings fail.
	Strict bool
	// Secrets are the secret literals that the check met.
	Secrets []string
	// Homes and Users are those of the accounts that the check met.
	Homes, Users []string
	// DiskHung reports that a file system stopped answering, so that redaction must not ask it.
	DiskHung bool
	Tool     Tool
}

// Evidence is one fact that bears on the assertion. Keys are stable and may repeat.
type Evidence struct {
	key   constant
	value Value
}

// Fact returns a piece of evidence.
func Fact(key constant, value Value) Evidence { return Evidence{key, value} }

// An Anomaly is something found wrong, or something that could not be established.
type Anomaly struct {
	// Code is stable and in kebab case.
	Code     string
	Severity Severity
	// Message names the culprit without help from the evidence.
	Message Message
	// Hint is the next step.
	Hint Message
}

// Unchecked is something that a reader might take a pass to cover, though it does not.
type Unchecked struct {
	// What is lower case, with no full stop.
	What Message
	// Hint is the command that would check it.
	Hint Message
}

// Severity says what an anomaly does to the verdict.
type Severity string

const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityUnknown Severity = "unknown"
)

// Tool describes the selfcheck that made a pack.
type Tool struct {
	Version  string `json:"version"`
	Platform string `json:"platform"`
	// Children is "confined", "unconfined", or "none" when nothing was started.
	Children string `json:"children"`
}

// Verdict is the outcome of an assertion.
type Verdict string

const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"
	Unknown Verdict = "unknown"
)

// Show adds evidence.
func (p *Pack) Show(evidence ...Evidence) { p.Evidence = append(p.Evidence, evidence...) }

// Flag adds anomalies.
func (p *Pack) Flag(anomalies ...Anomaly) { p.Anomalies = append(p.Anomalies, anomalies...) }

// Verdict follows from the anomalies. A proven failure outranks unknown.
func (p *Pack) Verdict() Verdict {
	if len(p.Anomalies) == 0 {
		return Pass
	}
	return p.effect(slices.MinFunc(p.Anomalies, p.byWeight))
}

func (p *Pack) effect(a Anomaly) Verdict {
	switch {
	case a.Severity == SeverityUnknown:
		return Unknown
	case a.Severity == SeverityWarning && !p.Strict:
		return Pass
	}
	return Fail
}

// byWeight puts first the anomalies that decide the verdict.
func (p *Pack) byWeight(a, b Anomaly) int {
	order := []Severity{SeverityError, SeverityUnknown, SeverityWarning}
	if p.Strict {
		order = []Severity{SeverityError, SeverityWarning, SeverityUnknown}
	}
	return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
}
