package launch

import (
	"strings"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/report"
)

func place(path string) *checkout.Place { return &checkout.Place{Path: path, Real: path} }

func resolved(target launcher.Target) *Resolution {
	s := &Resolution{Asked: Launch{Source: timetable, Args: []string{"app.js"}}, Target: &target}
	s.Commands = []*command.Command{{Command: &executable.Command{Name: "run"}}}
	if target.Kind == launcher.Code {
		s.File = *place("/srv/app/run")
	}
	return s
}

func TestJudge(t *testing.T) {
	type target = launcher.Target
	type pkg = launcher.Package
	acme := launcher.Spec{Name: "acme"}
	for _, c := range []struct {
		target   target
		expected *checkout.Place
		code     catalogue.Code
		says     string
	}{
		{target{Kind: launcher.Code}, nil, "", ""},
		{target{Kind: launcher.Code}, place("/srv/app"), "", ""},
		{target{Kind: launcher.Code}, place("/srv/other"), catalogue.UnexpectedOrigin, "correct the job in timetable"},
		{target{Kind: launcher.Code, IsShellScript: true}, nil, catalogue.OpaqueLauncher, "if the script is the worker"},
		{target{Kind: launcher.Code, IsShellScript: true}, place("/srv/app/run"), "", ""},
		{target{Kind: launcher.Code, HandsOver: true}, nil, catalogue.OpaqueLauncher, "with selfcheck import"},
		{target{Kind: launcher.Code, HandsOver: true}, place("/srv/app/run"), "", ""},
		{target{Kind: launcher.Code, Package: &pkg{Spec: acme, Cached: true}}, nil, catalogue.FloatingVersion, "The job does not pin acme"},
		{target{Kind: launcher.Code, Package: &pkg{Spec: acme}}, nil, "", ""},
		{target{Kind: launcher.Code, Package: &pkg{OldArchive: true}}, nil, catalogue.StaleCopy, "--no-cache to the job"},
		{target{Kind: launcher.Pasted, Detail: "KEY=value run"}, nil, catalogue.CommandMissing, "a value for KEY"},
		{target{Kind: launcher.Pasted, Detail: "bin/run now"}, nil, catalogue.CommandMissing, "starting with run."},
		{target{Kind: launcher.URLForCommand, Detail: "https://example.invalid"}, nil, catalogue.CommandMissing, "use Fetch in timetable"},
		{target{Kind: launcher.NoDirectory, Path: "/srv/gone"}, nil, catalogue.DirectoryMissing, "The job needs"},
		{target{Kind: launcher.NoScript, Wrapper: "/srv/wrap"}, nil, catalogue.ScriptMissing, " or timetable"},
		{target{Kind: launcher.NoScript, Path: "~/app.js"}, nil, catalogue.ScriptMissing, "only a shell expands"},
		{target{Kind: launcher.NoEnvFile, Via: []string{"node"}}, nil, catalogue.EnvFileMissing, "node does not start"},
		{target{Kind: launcher.NotFetched}, nil, catalogue.NotFetched, "run ticker now"},
		{target{Kind: launcher.NotFetched, Package: &pkg{Spec: acme}}, nil, catalogue.NotFetched, "has no copy of acme"},
		{target{Kind: launcher.NotFetched, Package: &pkg{Uncached: true}}, nil, catalogue.NotFetched, "keep no cache"},
		{target{Kind: launcher.NotFetched, Package: &pkg{Outdated: true}}, nil, catalogue.NotFetched, "has changed since"},
		{target{Kind: launcher.Container}, nil, catalogue.ContainerServer, "The job starts a container"},
		{target{Kind: launcher.WindowsOnly}, nil, catalogue.OpaqueLauncher, "a Windows launcher"},
		{target{Kind: launcher.Opaque}, nil, catalogue.OpaqueLauncher, "The job starts through ticker"},
		{target{Kind: launcher.Remote}, nil, catalogue.RemoteServer, "runs elsewhere"},
	} {
		findings := Judge(resolved(c.target), c.expected)
		text := printed(t, &report.Pack{Anomalies: findings})
		var code catalogue.Code
		if len(findings) > 0 {
			code = catalogue.Code(findings[0].Code)
		}
		if code != c.code || !strings.Contains(text, c.says) {
			t.Errorf("want %q saying %q, got:\n%s", c.code, c.says, text)
		}
	}
}

func TestWhatUVWouldInstallIsNoFailure(t *testing.T) {
	s := resolved(launcher.Target{Kind: launcher.NoScript})
	s.Unsynced = true
	if pack := (&report.Pack{Anomalies: Judge(s, nil)}); pack.Verdict() != report.Unknown {
		t.Errorf("got %s", printed(t, pack))
	}
}

func TestSteers(t *testing.T) {
	path, argument := audit.Item{Place: audit.InVariable, Name: "PATH"}, audit.Item{Place: audit.InArgument, Position: 1}
	for _, c := range []struct {
		target launcher.Target
		item   audit.Item
		want   bool
	}{
		{launcher.Target{Kind: launcher.Python}, audit.Item{Name: "PYTHONPATH"}, true},
		{launcher.Target{Kind: launcher.Python}, path, false},
		{launcher.Target{Kind: launcher.Remote}, audit.Item{Place: audit.InURL}, true},
		{launcher.Target{Kind: launcher.Unstartable}, path, true},
		{launcher.Target{Kind: launcher.Code}, path, false},
		{launcher.Target{Kind: launcher.NoDirectory}, audit.Item{Place: audit.InField, Name: "cwd"}, true},
		{launcher.Target{Kind: launcher.NoScript, Path: "/srv/app.js"}, argument, true},
		{launcher.Target{Kind: launcher.NoScript, Path: "/srv/other.js"}, argument, false},
	} {
		if got := Steers(resolved(c.target), c.item); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
