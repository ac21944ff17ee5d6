package live

import (
	"testing"
	"time"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

func TestWhatMemoryShowsOfANewerFileDecidesItsVerdict(t *testing.T) {
	p := &procinfo.Process{PID: 7, Start: time.Unix(1000, 0)}
	run := &Running{Process: &process.Process{Process: p}, Lineage: []*procinfo.Process{p}, MasterKnown: true}
	for _, c := range []struct {
		outcomes []Outcome
		want     catalogue.Code
		severity report.Severity
	}{
		{[]Outcome{Settled}, "", ""},
		{[]Outcome{ComparableEqual}, catalogue.TopLevelUnverified, report.SeverityUnknown},
		{[]Outcome{ComparableEqual, NotCompared}, catalogue.LikelyStaleModule, report.SeverityError},
		{[]Outcome{NotCompared, ConstantDiffers}, catalogue.LikelyStaleConstant, report.SeverityError},
		{[]Outcome{ConstantDiffers, FunctionDiffers}, catalogue.FunctionDiffers, report.SeverityError},
	} {
		var held HeldCode
		for _, outcome := range c.outcomes {
			held.Modules.Files = append(held.Modules.Files, DatedFile{
				Path: "/app/a.py", Changed: p.Start.Add(time.Hour), Window: StartWindow{p, p.Start, p.Start}, InMemory: Comparison{Outcome: outcome},
			})
		}
		var got report.Anomaly
		if findings := judgeHeldCode(run, &held, false); len(findings) > 0 {
			got = findings[0]
		}
		if catalogue.Code(got.Code) != c.want || got.Severity != c.severity {
			t.Errorf("%v: got %s %s, want %s %s", c.outcomes, got.Severity, got.Code, c.severity, c.want)
		}
		for _, beside := range judgeHeldCode(run, &held, true) {
			if beside.Severity != report.SeverityWarning {
				t.Errorf("%v: beside a named module, %s is %s", c.outcomes, beside.Code, beside.Severity)
			}
		}
	}
}
