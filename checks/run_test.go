package checks

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/host"
	"selfcheck/redact"
	"selfcheck/report"
)

// These endings cannot be provoked from the command line.
func TestACheckThatDoesNotFinishNeverPasses(t *testing.T) {
	ended, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for _, c := range []struct {
		code string
		ctx  context.Context
		run  func(*core.Readers, *core.Draft, settings) error
	}{
		{"internal-error", t.Context(), func(*core.Readers, *core.Draft, settings) error { panic("hunter2") }},
		{"timed-out", ended, func(*core.Readers, *core.Draft, settings) error { return nil }},
		{"timed-out", ended, func(*core.Readers, *core.Draft, settings) error { <-t.Context().Done(); return nil }},
		{"unsupported", t.Context(), func(*core.Readers, *core.Draft, settings) error {
			return core.Halt(process.Judge(42, procinfo.ErrUnsupported))
		}},
	} {
		pack, err := (&Check{run: c.run}).Run(c.ctx, Request{Host: host.New(nil, t.TempDir()), FilesSeen: new(atomic.Int64)})
		var text strings.Builder
		if err == nil {
			err = pack.Redact(redact.Options{}).WriteJSON(&text)
		}
		if err != nil || pack.Verdict() != report.Unknown || pack.Anomalies[0].Code != c.code || strings.Contains(text.String(), "hunter2") {
			t.Errorf("want %s, got %v: %s", c.code, err, &text)
		}
	}
}
