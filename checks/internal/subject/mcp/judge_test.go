package mcp

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// want holds findings to a verdict, and to the code of the first, if there should be any.
func want(t *testing.T, findings finding.List, verdict report.Verdict, code catalogue.Code) {
	t.Helper()
	var first catalogue.Code
	if len(findings) > 0 {
		first = catalogue.Code(findings[0].Code)
	}
	if got := (&report.Pack{Anomalies: findings}).Verdict(); got != verdict || first != code {
		t.Errorf("got %v with %q, want %v with %q", got, first, verdict, code)
	}
}

// ending is an entry that comes to a file, or fails to if the file's name says that it is gone.
func ending(e mcpconfig.Server, file string) *launch.Resolution {
	s := &launch.Resolution{Asked: launchOf(e, false), Audit: e.Audit, Target: &launcher.Target{Kind: launcher.NoScript, Path: file}}
	if !strings.Contains(file, "gone") {
		s.Kind, s.File = launcher.Code, checkout.Place{Path: file, Real: file}
	}
	return s
}

func TestAFailureStandsOnlyOnVerifiedRules(t *testing.T) {
	e := mcpconfig.Server{Command: "run"}
	good, gone := ending(e, "/srv/run"), ending(e, "/srv/gone")
	judge := func(s Server) finding.List { return JudgeServer(&s, nil, ClientView{}) }
	want(t, judge(Server{Entry: e, Assumed: good}), report.Pass, "")
	want(t, judge(Server{Entry: e, Assumed: good, InEntryCwd: good}), report.Pass, "")
	want(t, judge(Server{Entry: e, Assumed: good, InEntryCwd: ending(e, "/opt/run")}), report.Pass, catalogue.CwdIgnored)
	want(t, judge(Server{Entry: e, Assumed: gone, InOwnCwd: gone}), report.Fail, catalogue.ScriptMissing)
	for _, s := range []Server{
		{Entry: e, InEntryCwd: good}, {Entry: e, InOwnCwd: good}, {Entry: e, OtherPythonPath: good},
		{Entry: mcpconfig.Server{Command: "run", Env: host.Env{"PYTHONPATH": "/srv"}}, OtherPythonPath: good},
		{Entry: mcpconfig.Server{Command: "run", CommandUncertain: true}},
	} {
		s.Assumed = gone
		want(t, judge(s), report.Unknown, catalogue.ScriptMissing)
	}
	want(t, judge(Server{Entry: mcpconfig.Server{Builtin: true}, Assumed: gone}), report.Unknown, catalogue.OpaqueLauncher)
	want(t, judge(Server{Assumed: gone}), report.Fail, catalogue.CommandMissing)
}

func TestAReferenceWithoutAValueComesBeforeItsSymptoms(t *testing.T) {
	judge := func(ref audit.Reference, file string, running bool) finding.List {
		e := mcpconfig.Server{Command: "run", Audit: []audit.Item{{Place: audit.InField, Name: "command", References: []audit.Reference{ref}}}}
		return JudgeServer(&Server{Entry: e, Assumed: ending(e, file)}, nil, ClientView{Running: running})
	}
	want(t, judge(audit.Reference{}, "/srv/run", false), report.Pass, "")
	want(t, judge(audit.Reference{Literal: true, Instead: "env_vars"}, "/srv/run", false), report.Pass, catalogue.LiteralReference)
	want(t, judge(audit.Reference{Literal: true, Verified: true}, "/srv/gone", false), report.Fail, catalogue.LiteralReference)
	want(t, judge(audit.Reference{Unset: true}, "/srv/gone", true), report.Fail, catalogue.UnsetReference)
	want(t, judge(audit.Reference{Unset: true}, "/srv/gone", false), report.Unknown, catalogue.ScriptMissing)
	want(t, judge(audit.Reference{Prompted: true}, "/srv/gone", false), report.Unknown, catalogue.OpaqueLauncher)
}

func TestJudgeOff(t *testing.T) {
	want(t, JudgeOff("acme", mcpconfig.Server{}), report.Pass, "")
	judge := func(reason mcpconfig.Reason, verified bool) finding.List {
		return JudgeOff("acme", mcpconfig.Server{Off: &mcpconfig.Off{Reason: reason, Verified: verified, Line: 2}})
	}
	want(t, judge(mcpconfig.Disabled, true), report.Fail, catalogue.ServerDisabled)
	want(t, judge(mcpconfig.SwitchedOff, false), report.Unknown, catalogue.ServerDisabled)
	want(t, judge(mcpconfig.RejectedEntry, false), report.Pass, catalogue.ServerNotLoaded)
	for reason := mcpconfig.NotRegistered; reason <= mcpconfig.WrongFile; reason++ {
		want(t, judge(reason, true), report.Fail, catalogue.ServerNotLoaded)
	}
}

func TestABrokenConfigCountsOnlyIfItMayHoldTheAnswer(t *testing.T) {
	syntax := &files.SyntaxError{Line: 1}
	judge := func(broken mcpconfig.Broken, servers ...mcpconfig.Server) finding.List {
		return JudgeConfigs("acme", mcpconfig.Result{Broken: []mcpconfig.Broken{broken}, Servers: servers})
	}
	zed := mcpconfig.Server{Client: "zed"}
	want(t, JudgeConfigs("acme", mcpconfig.Result{Searched: []string{"/srv/a.json"}}), report.Fail, catalogue.ServerMissing)
	want(t, judge(mcpconfig.Broken{Err: syntax}), report.Unknown, catalogue.ConfigUnparsable)
	want(t, judge(mcpconfig.Broken{Err: files.ErrTooLarge}), report.Unknown, catalogue.OverLimit)
	want(t, judge(mcpconfig.Broken{Err: fs.ErrPermission}, zed), report.Pass, "")
	want(t, judge(mcpconfig.Broken{Err: syntax, Mentions: true}, zed), report.Pass, catalogue.ConfigUnparsable)
	want(t, judge(mcpconfig.Broken{Client: "zed", Err: syntax, Mentions: true}, zed), report.Unknown, catalogue.ConfigUnparsable)
}

func TestAClientWithoutItsEnvironmentIsNamedByATypedID(t *testing.T) {
	p := &process.Process{Process: &procinfo.Process{PID: 7, EnvErr: procinfo.ErrWiped}}
	got := JudgeClientEnvironment(p)[0].Message
	if want := report.Say("Process %s has overwritten its environment with a title.", report.PID(7)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}
