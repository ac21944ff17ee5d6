// Package catalogue lists every kind of anomaly, with its cause and its remedy.
// The tables of docs/anomalies.md are made from these comments, by go generate.
package catalogue

import "selfcheck/report"

//go:generate go test -run TestManual -update .

// A Code names a kind of anomaly. Programs depend on these: add one freely, but
// never rename or remove one. A failure that rests on a timestamp or an address
// alone starts with "likely-".
type Code string

func (c Code) at(severity report.Severity, what, next report.Message) []report.Anomaly {
	return []report.Anomaly{{Code: string(c), Severity: severity, Message: what, Hint: next}}
}

// Fail is for proof that the asked thing is broken or stale.
func (c Code) Fail(what, next report.Message) []report.Anomaly {
	return c.at(report.SeverityError, what, next)
}

// Warn is for what may be deliberate.
func (c Code) Warn(what, next report.Message) []report.Anomaly {
	return c.at(report.SeverityWarning, what, next)
}

// Unknown is for what could not be established.
func (c Code) Unknown(what, next report.Message) []report.Anomaly {
	return c.at(report.SeverityUnknown, what, next)
}

// FailUnless fails, or only warns when there is an excuse.
func (c Code) FailUnless(excused bool, what, next report.Message) []report.Anomaly {
	if excused {
		return c.Warn(what, next)
	}
	return c.Fail(what, next)
}

// Is reports whether an anomaly is of this kind.
func (c Code) Is(anomaly report.Anomaly) bool { return anomaly.Code == string(c) }
