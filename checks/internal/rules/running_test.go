package rules

import (
	"strings"
	"testing"
	"time"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/refresh"
)

func runningAs(exe string, change func(*gather.Running)) *gather.Running {
	p := &procinfo.Process{PID: 7, Exe: exe, Start: time.Unix(1000, 0)}
	u := &gather.Running{Process: &gather.Process{Process: p}, Lineage: []*procinfo.Process{p}, Whole: true}
	change(u)
	return u
}

// These need another system, a container or a refusal that root never meets.
func TestWhatNoScriptCanProvoke(t *testing.T) {
	image := func(state procinfo.ImageState) func(*gather.Running) {
		return func(u *gather.Running) { u.Images = []procinfo.Image{{Path: "/lib/libz.so.1", State: state}} }
	}
	elsewhere := func(u *gather.Running) { u.Elsewhere = true }
	notCPython := func(u *gather.Running) { u.MemoryErr = pymem.ErrNotPython }
	worker := runningAs("/bin/python3", func(u *gather.Running) { u.Lineage = append(u.Lineage, &procinfo.Process{PID: 5}) })
	baselineAt := func(taken int64) *refresh.Baseline { return &refresh.Baseline{PID: 6, Taken: time.Unix(taken, 0)} }

	for title, c := range map[string]struct {
		findings Findings
		want     code
	}{
		"old bytes out of reach":   {Running(runningAs("/bin/acmed", image(procinfo.Unverified))), replacementUnverified},
		"the same bytes":           {Running(runningAs("/bin/acmed", image(procinfo.SameBytes))), ""},
		"no list of mappings":      {Running(runningAs("acmed.exe", func(u *gather.Running) { u.ImagesErr = procinfo.ErrUnsupported })), unsupported},
		"a script in a container":  {Running(runningAs("/bin/node", elsewhere)), otherMounts},
		"a program in a container": {Running(runningAs("/bin/acmed", elsewhere)), ""},
		"a module in a container":  {Held(&gather.Held{Running: runningAs("/bin/uwsgi", elsewhere)}, nil), otherMounts},
		"an object in PyPy":        {Objects(runningAs("/bin/pypy3", notCPython), []string{"a:b"}, nil), memoryUnreadable},
		"an object in a shell":     {Objects(runningAs("/bin/sh", notCPython), []string{"a:b"}, nil), notPython},
		"a worker from before":     {Refresh(baselineAt(2000), worker, false, nil, nil), nothingToCompare},
		"a worker from after":      {Refresh(baselineAt(999), worker, false, nil, nil), ""},
	} {
		var got []string
		for _, finding := range c.findings {
			got = append(got, finding.Code)
		}
		if strings.Join(got, ",") != string(c.want) {
			t.Errorf("%s: got %v, want %q", title, got, c.want)
		}
	}
}
