package requirements

import (
	"slices"
	"strings"
	"testing"
	"time"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/lockfile"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/redact"
	"selfcheck/report"
)

var (
	python312 = &interpreter.Interpreter{
		Launch: python.Launch{Interpreter: "/usr/bin/python3"}, Resolution: &python.Resolution{Version: "3.12.1"},
	}
	acme = &dist.Release{Name: "acme", Version: "1.0"}
)

func need(name, specifier, installed string) Need {
	return Need{Requirement: dist.Requirement{Name: name, Specifier: specifier}, By: acme, Installed: installed}
}

func wantWarnings(t *testing.T, name string, got finding.List, want ...catalogue.Code) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a report.Anomaly, code catalogue.Code) bool {
		return code.Is(a) && a.Severity == report.SeverityWarning
	}) {
		t.Errorf("%s: got %v, want warnings %v", name, got, want)
	}
}

func text(t *testing.T, findings finding.List) string {
	t.Helper()
	var out strings.Builder
	pack := report.Pack{Anomalies: findings}
	if err := pack.Redact(redact.Options{ShowPaths: true}).WriteText(&out, report.Display{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUnmetNeeds(t *testing.T) {
	old := need("numkit", ">=2", "1.0")
	met, excused := old, old
	met.Met, excused.BySystem = true, true
	var many []Need
	for name := range strings.FieldsSeq("a b c d e f g") {
		many = append(many, need(name, "", ""))
	}
	unmet := catalogue.RequirementUnmet
	for name, c := range map[string]struct {
		needs []Need
		want  []catalogue.Code
	}{
		"met":                       {[]Need{met}, nil},
		"among a system's packages": {[]Need{excused}, nil},
		"too old":                   {[]Need{old}, []catalogue.Code{unmet}},
		"one name, twice":           {[]Need{old, need("NumKit", "<1", "1.0")}, []catalogue.Code{unmet}},
		"Python leads":              {[]Need{old, need("", ">=3.13", "3.12.1")}, []catalogue.Code{catalogue.PythonUnsupported, unmet}},
		"more than a list shows":    {many, slices.Repeat([]catalogue.Code{unmet}, report.ListLimit)},
	} {
		wantWarnings(t, name, JudgeClosure(&Closure{Interpreter: python312, Needs: c.needs}), c.want...)
	}
}

func TestHintMeetsEveryNeedAndFetchesNoStranger(t *testing.T) {
	capped, local, direct := need("numkit", "<3", "1.0"), need("core", "", ""), need("fork", "", "")
	capped.Met, local.Local, direct.Direct = true, "/src/core", true
	for want, needs := range map[string][]Need{
		"pip install 'numkit>=2,<3'":    {need("numkit", ">=2", "1.0"), capped},
		"pip install -e /src/core":      {local},
		"install fork from the address": {direct},
	} {
		if got := text(t, JudgeClosure(&Closure{Interpreter: python312, Needs: needs})); !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestLockedVersions(t *testing.T) {
	lock := lockfile.Parse("/src/pylock.toml", `
[[packages]]
name = "numkit"
version = "2.1"
marker = "python_version >= '3.12'"

[[packages]]
name = "numkit"
version = "1.9"
marker = "python_version < '3.12'"
`)
	for installed, want := range map[string][]catalogue.Code{
		"2.1": nil, "2.1.0": nil, "2.1+cpu": nil, "2.2": {catalogue.LockMismatch}, "1.9": {catalogue.LockMismatch},
	} {
		wantWarnings(t, installed, JudgeClosure(&Closure{
			Interpreter: python312, Environment: version.Environment{"python_version": "3.12"}, Lock: lock,
			Releases: []*dist.Release{acme, {Name: "NumKit", Version: installed}},
		}), want...)
	}
}

func TestExtensions(t *testing.T) {
	at := func(path string, hour int) DatedFile {
		return DatedFile{path, time.Date(2026, 1, 1, hour, 0, 0, 0, time.UTC)}
	}
	built := []DatedFile{at("/src/_fast.abi3.so", 2), at("/src/_other.abi3.so", 4)}
	outdated := []catalogue.Code{catalogue.ExtensionOutdated}
	for name, c := range map[string]struct {
		facts Extensions
		want  []catalogue.Code
	}{
		"built after its source":           {Extensions{Built: built, Sources: []DatedFile{at("/src/fast.c", 1)}}, nil},
		"its namesake was edited":          {Extensions{Built: built, Sources: []DatedFile{at("/src/fast.c", 3)}}, outdated},
		"a header before the newest build": {Extensions{Built: built, Sources: []DatedFile{at("/src/common.h", 3)}}, nil},
		"a header after every build":       {Extensions{Built: built, Sources: []DatedFile{at("/src/common.h", 5)}}, outdated},
		"sources and no extension":         {Extensions{Sources: []DatedFile{at("/src/fast.c", 5)}}, nil},
		"for another Python": {
			Extensions{Foreign: []string{"/src/_fast.cpython-311-x86_64-linux-gnu.so"}}, []catalogue.Code{catalogue.ExtensionForOtherPython},
		},
	} {
		c.facts.Interpreter = python312
		wantWarnings(t, name, JudgeExtensions(&c.facts), c.want...)
	}
}
