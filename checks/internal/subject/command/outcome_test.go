package command

import (
	"io/fs"
	"slices"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

// An outcome is the codes and severities of some findings, in order.
type outcome finding.List

var (
	pass   outcome
	denied = outcome(finding.Unreadable(report.Message{}, fs.ErrPermission))
)

func fail(code catalogue.Code) outcome { return outcome(code.Fail(report.Message{}, report.Message{})) }
func unknown(code catalogue.Code) outcome {
	return outcome(code.Unknown(report.Message{}, report.Message{}))
}
func warn(code catalogue.Code) outcome { return outcome(code.Warn(report.Message{}, report.Message{})) }

func (want outcome) check(t *testing.T, name string, got finding.List) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b report.Anomaly) bool { return a.Code == b.Code && a.Severity == b.Severity }) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}
