package process

import (
	"slices"

	"selfcheck/report"
)

// Named is what a search of the command lines found.
type Named struct {
	Text string
	// PIDs are the processes to examine.
	PIDs []int
	// PassedOver have the text in their command line, and do not run what it names.
	PassedOver []Ancestor
	// Callers are applications that have the text, and that selfcheck itself runs under.
	Callers []int
	// Err says why the processes could not be listed.
	Err error
}

// A Supervision is a process that is there to run others.
type Supervision struct {
	PID     int
	Program string
	// Children are the applications below it, past any further launchers.
	Children []Ancestor
	// HasOwnCode reports a shell, whose script and variables may be at fault themselves.
	HasOwnCode bool
}

func (s *Supervision) runsAnyOf(pids map[int]bool) bool {
	return slices.ContainsFunc(s.Children, func(child Ancestor) bool { return pids[child.PID] })
}

// An outcome is what came of examining one process.
type outcome struct {
	pid     int
	process *Process
	pack    *report.Pack
	more    FollowUp
	// standsAside reports that it only started another of the selected processes.
	standsAside bool
}

// A row is the little that is kept of each outcome, so that many processes take no more memory than one.
type row struct {
	verdict report.Verdict
	text    report.Message
}
