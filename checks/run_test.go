package checks

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/process"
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
		pack, err := (&Check{run: c.run}).Run(c.ctx, Request{})
		var text strings.Builder
		if err == nil {
			err = pack.Redact(redact.Options{}).WriteJSON(&text)
		}
		if err != nil || pack.Verdict() != report.Unknown || pack.Anomalies[0].Code != c.code || strings.Contains(text.String(), "hunter2") {
			t.Errorf("want %s, got %v: %s", c.code, err, &text)
		}
	}
}

func jsonOf(t *testing.T, pack *report.Pack) string {
	var text strings.Builder
	if err := pack.Redact(redact.Options{}).WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestATimeOutKeepsTheEvidenceAndHidesItsSecrets(t *testing.T) {
	ctx, expire := context.WithCancel(t.Context())
	hangs := &Check{run: func(r *core.Readers, pack *core.Draft, _ settings) error {
		pack.About(report.Module("acme"))
		pack.Show(report.Fact("python", report.Name("CPython")))
		pack.Part(func(part *core.Draft) {
			r.Hide("plumcake")
			part.Show(report.Fact("branch", report.Name("fix-plumcake")))
			expire()
			<-t.Context().Done()
		})
		return nil
	}}
	pack, err := hangs.Run(ctx, Request{})
	if err != nil {
		t.Fatal(err)
	}
	text := jsonOf(t, pack)
	for _, want := range []string{`"subject": "acme"`, "CPython", "fix-<REDACTED>", "timed-out", `"verdict": "unknown"`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is missing from %s", want, text)
		}
	}
}

func TestARequestWithOnlySettingsIsSafeToShow(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home", "mwhitlock")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("USER", "mwhitlock")
	t.Setenv("ACME_TOKEN", "plumcake")
	pack, err := Named("binary").Run(t.Context(), Request{Settings: map[string]Setting{SubjectKey: {Values: []string{"~/mwhitlock-plumcake"}}}})
	if err != nil {
		t.Fatal(err)
	}
	if text := jsonOf(t, pack); pack.Verdict() != report.Fail || strings.Contains(text, "mwhitlock") || strings.Contains(text, "plumcake") {
		t.Errorf("want a failure with no private name: %s", text)
	}
}

func TestARequestThatWouldBeMisreadIsRefused(t *testing.T) {
	for title, given := range map[string]map[string]Setting{
		"an empty subject": {SubjectKey: {Values: []string{""}}},
		"no subject":       nil,
		"a mistyped flag":  {SubjectKey: {Values: []string{"json"}}, "expect-versions": {Values: []string{"1"}}},
	} {
		_, err := Named("import").Run(t.Context(), Request{Settings: given})
		if _, isUsage := errors.AsType[*report.UsageError](err); !isUsage {
			t.Errorf("%s: got %v", title, err)
		}
	}
}
