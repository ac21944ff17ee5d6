package service

import (
	"io/fs"
	"strings"
	"testing"

	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// want holds findings to an outcome as the scripts write it: pass, or warn:, fail: or unknown: with the codes.
func want(t *testing.T, name string, findings finding.List, outcome string) {
	t.Helper()
	var codes []string
	for _, anomaly := range findings {
		codes = append(codes, anomaly.Code)
	}
	got := "pass"
	if len(codes) > 0 {
		verdicts := map[report.Verdict]string{report.Pass: "warn:", report.Fail: "fail:", report.Unknown: "unknown:"}
		got = verdicts[(&report.Pack{Anomalies: findings}).Verdict()] + strings.Join(codes, ",")
	}
	if got != outcome {
		t.Errorf("%s: got %s, want %s", name, got, outcome)
	}
}

func TestJudgeSearch(t *testing.T) {
	broken, one := []error{&files.SyntaxError{Line: 1}}, []*services.Service{{}}
	for name, c := range map[string]struct {
		found   services.Result
		outcome string
	}{
		"defined":                  {services.Result{Services: one}, "pass"},
		"not defined":              {services.Result{}, "fail:service-missing"},
		"a broken file":            {services.Result{Errs: broken}, "unknown:config-unparsable"},
		"an unreadable file":       {services.Result{Errs: []error{fs.ErrPermission}}, "unknown:permission-denied"},
		"defined beside a bad one": {services.Result{Services: one, Errs: broken}, "unknown:config-unparsable"},
		"a crontab":                {services.Result{Crontab: "/etc/cron.d/acme"}, "unknown:unsupported"},
	} {
		want(t, name, JudgeSearch(Question{Name: "acme", Config: "/srv/acme.conf"}, c.found), c.outcome)
	}
}

func TestJudgeDefinition(t *testing.T) {
	for name, c := range map[string]struct {
		service services.Service
		outcome string
	}{
		"plain":           {services.Service{}, "pass"},
		"disabled":        {services.Service{Disabled: true}, "warn:server-disabled"},
		"an ignored line": {services.Service{Ignored: []services.Place{{Line: 2}}}, "warn:line-ignored"},
		"a redirection":   {services.Service{ShellOnly: []services.ShellSyntax{{Operator: ">"}}}, "warn:shell-syntax"},
		"a missing setup": {services.Service{MissingSetup: &services.Place{Line: 2}}, "fail:command-missing"},
		"a known user":    {services.Service{UserFile: "/srv/acme.service", Account: &host.Account{UID: 7}}, "pass"},
		"an unknown user": {services.Service{UserFile: "/srv/acme.service"}, "warn:service-user-unknown"},
	} {
		want(t, name, JudgeDefinition(&c.service), c.outcome)
	}
	for kind, outcome := range map[services.ObstacleKind]string{
		services.Masked:           "fail:service-not-loaded",
		services.NoCommand:        "fail:command-missing",
		services.SecondCommand:    "fail:service-not-loaded",
		services.RelativePath:     "fail:service-not-loaded",
		services.NotOnSearchPath:  "fail:command-missing",
		services.NoEnvFile:        "fail:env-file-missing",
		services.OtherRoot:        "unknown:container",
		services.NoInstance:       "unknown:unsupported",
		services.UnsetVariable:    "unknown:unset-reference",
		services.RestartedOneshot: "fail:service-not-loaded",
		services.NoLabel:          "fail:service-not-loaded",
	} {
		want(t, "an obstacle", JudgeDefinition(&services.Service{Obstacle: &services.Obstacle{Kind: kind}}), outcome)
	}
}

func TestJudgeStart(t *testing.T) {
	place := func(path string) *checkout.Place { return &checkout.Place{Path: path, Real: path} }
	scriptGone := func(s *Start) { s.Resolved.Kind, s.Resolved.File = launcher.NoScript, checkout.Place{} }
	notOnPath := func(s *Start) { s.Resolved.Kind, s.Resolved.File = launcher.Unstartable, checkout.Place{} }
	optional := func(s *Start) { s.Command.Optional = true }
	perUser := func(s *Start) { s.Service.PerUser = true }
	ownPath := func(s *Start) { s.Service.SetIn = map[string]string{"PATH": s.Service.File} }
	openValue := func(s *Start) { s.Service.Open = []string{"$ROOT"} }
	secret := func(s *Start) {
		s.Resolved.Audit = []audit.Item{{Place: audit.InVariable, Name: "KEY", Class: audit.Hardcoded}}
	}
	inShell := func(name, version string) func(*Start) {
		return func(s *Start) { s.Namesake = &Namesake{"/usr/bin/acme", Release{Name: name, Version: version}} }
	}
	type changes = []func(*Start)
	for name, c := range map[string]struct {
		changes  changes
		expected *checkout.Place
		outcome  string
	}{
		"healthy":                       {nil, nil, "pass"},
		"as expected":                   {nil, place("/srv/run"), "pass"},
		"elsewhere":                     {nil, place("/opt/run"), "fail:unexpected-origin"},
		"no script":                     {changes{scriptGone}, nil, "fail:script-missing"},
		"an open value":                 {changes{openValue}, nil, "pass"},
		"no script, and an open value":  {changes{scriptGone, openValue}, nil, "unknown:script-missing"},
		"not on a fixed PATH":           {changes{notOnPath}, nil, "fail:command-missing"},
		"not on an inherited PATH":      {changes{notOnPath, perUser}, nil, "unknown:command-missing"},
		"not on its own PATH":           {changes{notOnPath, perUser, ownPath}, nil, "fail:command-missing"},
		"optional and gone":             {changes{scriptGone, optional}, nil, "warn:script-missing"},
		"optional, gone and expected":   {changes{scriptGone, optional}, place("/srv/run"), "fail:script-missing"},
		"a secret":                      {changes{secret}, nil, "warn:hardcoded-secret"},
		"another version in the shell":  {changes{inShell("acme", "2")}, nil, "warn:service-other-version"},
		"the same, with the copy named": {changes{inShell("acme", "2")}, place("/srv/run"), "pass"},
		"the same version in the shell": {changes{inShell("acme", "1")}, nil, "pass"},
		"another package in the shell":  {changes{inShell("other", "2")}, nil, "pass"},
	} {
		const unit = "/srv/acme.service"
		s := &Start{
			Service: &services.Service{Manager: services.Systemd, File: unit}, Command: services.Command{File: unit},
			Release: Release{Name: "acme", Version: "1"},
			Resolved: &launch.Resolution{
				Target: &launcher.Target{Kind: launcher.Code, Path: "/srv/run"}, File: *place("/srv/run"),
				Commands: []*command.Command{{Command: &executable.Command{Name: "run"}}},
			},
		}
		for _, change := range c.changes {
			change(s)
		}
		want(t, name, JudgeStart(s, c.expected), c.outcome)
	}
}
