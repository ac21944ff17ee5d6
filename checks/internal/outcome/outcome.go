// Package outcome lets a test of judging say which findings it expects.
package outcome

import (
	"io/fs"
	"slices"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

// Want is the codes and severities of some findings, in order.
type Want finding.List

var (
	// Pass is no finding.
	Pass Want
	// Denied is the finding for a file that may not be read.
	Denied = Want(finding.Unreadable(report.Message{}, fs.ErrPermission))
)

// These are one finding each.

func Fail(code catalogue.Code) Want    { return Want(code.Fail(report.Message{}, report.Message{})) }
func Unknown(code catalogue.Code) Want { return Want(code.Unknown(report.Message{}, report.Message{})) }
func Warn(code catalogue.Code) Want    { return Want(code.Warn(report.Message{}, report.Message{})) }

// Check fails the test unless it got what it wants.
func (want Want) Check(t *testing.T, name string, got finding.List) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b report.Anomaly) bool { return a.Code == b.Code && a.Severity == b.Severity }) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}
