package live

import (
	"testing"
	"time"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/refresh"
	"selfcheck/checks/internal/subject/process"
)

func runningAs(exe string, change func(*Running)) *Running {
	p := &procinfo.Process{PID: 7, Exe: exe, Start: time.Unix(1000, 0)}
	run := &Running{Process: &process.Process{Process: p}, Lineage: []*procinfo.Process{p}, MasterKnown: true}
	change(run)
	return run
}

// These need another system, a container or a refusal that root never meets.
func TestWhatNoScriptCanProvoke(t *testing.T) {
	image := func(state procinfo.ImageState) func(*Running) {
		return func(run *Running) { run.Images = []procinfo.Image{{Path: "/lib/libz.so.1", State: state}} }
	}
	elsewhere := func(run *Running) { run.Elsewhere = true }
	notCPython := func(run *Running) { run.Process.MemoryErr = pymem.ErrNotPython }
	worker := runningAs("/bin/python3", func(run *Running) { run.Lineage = append(run.Lineage, &procinfo.Process{PID: 5}) })
	baselineAt := func(taken int64) *refresh.Baseline { return &refresh.Baseline{PID: 6, Taken: time.Unix(taken, 0)} }

	for title, c := range map[string]struct {
		findings finding.List
		want     catalogue.Code
	}{
		"old bytes out of reach":   {JudgeRunning(runningAs("/bin/acmed", image(procinfo.Unverified))), catalogue.ReplacementUnverified},
		"the same bytes":           {JudgeRunning(runningAs("/bin/acmed", image(procinfo.SameBytes))), ""},
		"no list of mappings":      {JudgeRunning(runningAs("acmed.exe", func(run *Running) { run.ImagesErr = procinfo.ErrUnsupported })), catalogue.Unsupported},
		"a script in a container":  {JudgeRunning(runningAs("/bin/node", elsewhere)), catalogue.OtherMounts},
		"a program in a container": {JudgeRunning(runningAs("/bin/acmed", elsewhere)), ""},
		"a module in a container":  {JudgeModule(&LoadedModule{Running: runningAs("/bin/uwsgi", elsewhere)}, nil), catalogue.OtherMounts},
		"an object in PyPy":        {JudgeObjects(runningAs("/bin/pypy3", notCPython), []string{"a:b"}, nil), catalogue.MemoryUnreadable},
		"an object in a shell":     {JudgeObjects(runningAs("/bin/sh", notCPython), []string{"a:b"}, nil), catalogue.NotPython},
		"a worker from before":     {JudgeRefresh(baselineAt(2000), worker, false, nil, nil), catalogue.NothingToCompare},
		"a worker from after":      {JudgeRefresh(baselineAt(999), worker, false, nil, nil), ""},
	} {
		wantCodes(t, title, c.findings, c.want)
	}
}
