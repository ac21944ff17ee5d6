package process

import (
	"io/fs"
	"testing"
	"time"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/report"
)

func TestJudges(t *testing.T) {
	running := func(exe string, memoryErr error) *Process {
		return &Process{Process: &procinfo.Process{PID: 42, Exe: exe}, MemoryErr: memoryErr}
	}
	denied, written := running("/bin/python3", fs.ErrPermission), time.Unix(1e9, 0)
	what := report.Say("It is not known")
	for name, test := range map[string]struct {
		findings finding.List
		want     catalogue.Code
	}{
		"running":               {Judge(42, nil), ""},
		"gone":                  {Judge(42, procinfo.ErrGone), catalogue.ProcessGone},
		"zombie":                {Judge(42, procinfo.ErrZombie), catalogue.ProcessGone},
		"replaced":              {Judge(42, procinfo.ErrReplaced), catalogue.ProcessChanged},
		"workers gone":          {JudgeWorkersGone(denied), catalogue.ProcessChanged},
		"port held":             {JudgePort(80, nil), ""},
		"port free":             {JudgePort(80, procinfo.ErrGone), catalogue.ProcessGone},
		"pidfile, coarse clock": {JudgePidfile(Pidfile{Written: written, Started: written.Add(2 * time.Second)}), ""},
		"pidfile, id reused":    {JudgePidfile(Pidfile{Written: written, Started: written.Add(3 * time.Second)}), catalogue.ProcessChanged},
		"pidfile, no process":   {JudgePidfile(Pidfile{Written: written}), ""},
		"environment withheld":  {JudgeEnvironment(denied, procinfo.ErrUnsupported), catalogue.Unsupported},
		"launch known":          {JudgeProcessLaunch(denied, nil), ""},
		"launch wiped":          {JudgeProcessLaunch(denied, procinfo.ErrWiped), catalogue.EnvironmentWiped},
		"launch in a container": {JudgeProcessLaunch(denied, ErrForeignMounts), catalogue.OtherMounts},
		"interpreter unknown":   {JudgeProcessLaunch(denied, ErrUnknownInterpreter), catalogue.InterpreterUnknown},
		"memory denied":         {NoMemory(denied, what), catalogue.MemoryUnreadable},
		"memory of a shell":     {NoMemory(running("/bin/sh", pymem.ErrNotPython), what), catalogue.NotPython},
		"memory of a Python":    {NoMemory(running("/bin/python3", pymem.ErrNotPython), what), catalogue.MemoryUnreadable},
	} {
		var got catalogue.Code
		for _, found := range test.findings {
			got += catalogue.Code(found.Code)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestRanking(t *testing.T) {
	what, next := report.Say("It is so."), report.Say("change it")
	packs := map[string]*report.Pack{
		"passes": {}, "passes too": {}, "master": {},
		"warns":        {Anomalies: catalogue.PythonpathHarmless.Warn(what, next)},
		"unknown":      {Anomalies: catalogue.MemoryUnreadable.Unknown(what, next)},
		"fails":        {Anomalies: catalogue.Polluted.Fail(what, next)},
		"stale master": {Anomalies: catalogue.Polluted.Fail(what, next)},
		"ended":        {Anomalies: Judge(42, procinfo.ErrGone)},
	}
	for _, test := range []struct {
		order   []string
		want    string
		settled bool
	}{
		{[]string{"passes", "passes too"}, "passes", false},
		{[]string{"passes", "warns"}, "warns", false},
		{[]string{"warns", "unknown", "passes"}, "unknown", false},
		{[]string{"unknown", "fails"}, "fails", true},
		{[]string{"ended"}, "ended", false},
		{[]string{"ended", "passes"}, "passes", false},
		{[]string{"master", "passes"}, "passes", false},
		{[]string{"master", "ended"}, "master", false},
		{[]string{"stale master", "passes"}, "stale master", true},
	} {
		var ranked ranking
		for _, name := range test.order {
			ranked.add(packs[name], name == "master" || name == "stale master")
		}
		if ranked.worst() != packs[test.want] || ranked.settled() != test.settled {
			t.Errorf("%q: got %+v, settled %t; want %s", test.order, ranked.worst(), ranked.settled(), test.want)
		}
	}
}
