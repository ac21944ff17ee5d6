package launch

import (
	"io/fs"
	"strings"
	"testing"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

func wantSaid(t *testing.T, findings []report.Anomaly, text string) {
	t.Helper()
	if got := printed(t, &report.Pack{Anomalies: findings}); !strings.Contains(got, text) {
		t.Errorf("want %q in:\n%s", text, got)
	}
}

func TestTheSourceSaysHowToConsent(t *testing.T) {
	unvouched := &imports.Import{Module: "acme", Interpreter: &interpreter.Interpreter{Err: core.ErrTracked}}
	module, script := resolved(launcher.Target{Kind: launcher.Python}), resolved(launcher.Target{Kind: launcher.Python})
	module.Main, module.Needs, script.Needs = unvouched, []*imports.Import{unvouched}, []*imports.Import{unvouched}
	wantSaid(t, Judge(module, nil), "sign the timetable")
	wantSaid(t, Judge(script, nil), "sign the timetable")
}

func TestACopyWhoseSourceCannotBeReadIsNoPass(t *testing.T) {
	s := resolved(launcher.Target{Kind: launcher.Code, Package: &launcher.Package{}, Via: []string{"pipx run"}})
	s.Copy = &BuiltCopy{
		Distribution: &install.Distribution{Dist: &dist.Dist{}},
		Source:       &install.Source{Place: *place("/srv/source"), Denied: fs.ErrPermission},
	}
	if pack := (&report.Pack{Anomalies: Judge(s, place("/srv/source"))}); pack.Verdict() != report.Unknown {
		t.Errorf("got %s", printed(t, pack))
	}
}

func TestSeveralWordsInOneArgument(t *testing.T) {
	s := resolved(launcher.Target{Kind: launcher.Pasted, Detail: "/srv/app.js --port 80"})
	s.LastCommand().Program = &executable.Program{}
	wantSaid(t, Judge(s, nil), "use one With for each word")
}

func TestAPackageWithoutTheCommand(t *testing.T) {
	s := resolved(launcher.Target{Kind: launcher.NoSuchCommand, Detail: "serve", Package: &launcher.Package{Dist: &dist.Dist{}}})
	wantSaid(t, Judge(s, nil), "no commands at all")
}

func TestOnlyHardcodedValuesAreWarnedOf(t *testing.T) {
	s := resolved(launcher.Target{Kind: launcher.Code})
	s.Audit = []audit.Item{{Place: audit.InVariable, Name: "TOKEN", Class: audit.EnvReference, Secret: true}}
	if findings := JudgeSecrets(s); len(findings) > 0 {
		t.Errorf("got %v", findings)
	}
	s.Audit[0].Class = audit.Hardcoded
	wantSaid(t, JudgeSecrets(s), "timetable holds a secret in plain text: variable TOKEN")
}
