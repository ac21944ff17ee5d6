package process

import (
	"errors"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// A Selection says which processes to examine. At most one field is set.
type Selection struct {
	PID, Port int
	Pidfile   string
}

// Any reports whether it selects anything.
func (s Selection) Any() bool { return s != Selection{} }

func selected(r *core.Readers, pack *core.Draft, s Selection) ([]int, error) {
	switch {
	case s.PID != 0:
		return []int{s.PID}, nil
	case s.Pidfile != "":
		f := ReadPidfile(r, s.Pidfile)
		if _, malformed := errors.AsType[*files.SyntaxError](f.Err); malformed || errors.Is(f.Err, files.ErrNotRegular) {
			return nil, core.Usage(report.Say("--pidfile: %s", phrase.Fault(f.Err)),
				report.Say("name a file whose first line is a process id, or pass --pid"))
		}
		pack.Show(report.Fact("pidfile", report.Path(s.Pidfile)))
		return []int{f.PID}, pack.StopAt(JudgePidfile(f))
	}
	pids, err := procinfo.Listeners(s.Port)
	pack.Show(ShowListeners(s.Port, pids)...)
	return pids, pack.StopAt(JudgePort(s.Port, err))
}

// An Examination fills the pack for one process, with readers whose children run as its owner.
type Examination func(r *core.Readers, pack *core.Draft, p *Process) (FollowUp, error)

// A FollowUp names further processes to examine.
type FollowUp struct {
	PIDs []int
	// Instead reports that they answer in place of the process.
	Instead bool
}

// Each examines the selected processes, up to the first that fails, and reports on the worst.
func Each(r *core.Readers, pack *core.Draft, s Selection, examine Examination) error {
	pids, err := selected(r, pack, s)
	if err != nil {
		return err
	}
	var ranked ranking
	examined := map[int]bool{}
	for i := 0; i < len(pids) && !ranked.settled(); i++ {
		if examined[pids[i]] {
			continue
		}
		examined[pids[i]] = true
		one, more, err := examineOne(r, pack, pids[i], examine)
		if err != nil {
			return err
		}
		pids = append(pids, more.PIDs...)
		ranked.add(one, more.Instead)
	}
	worst := ranked.worst()
	pack.About(report.Join(" ", pack.Pack().Subject, worst.Subject))
	pack.Expect(worst.Expected)
	pack.Observe(worst.Observed)
	pack.Show(worst.Evidence...)
	pack.Flag(worst.Anomalies...)
	pack.LeaveUnchecked(worst.Unchecked...)
	pack.Show(showExamined(len(examined))...)
	return nil
}

func examineOne(r *core.Readers, pack *core.Draft, pid int, examine Examination) (one *report.Pack, more FollowUp, err error) {
	var p *Process
	var shownEarly int
	whole := pack.Pack()
	one = pack.Part(func(part *core.Draft) {
		part.About(report.Say("(PID %s)", report.Number(pid)))
		part.Expect(whole.Expected)
		part.Observe(whole.Observed)
		p = Read(r, pid)
		if p.Err != nil {
			part.Flag(Judge(pid, p.Err)...)
			return
		}
		part.Show(Show(p)...) // before the examination, so that a time-out keeps it
		shownEarly = len(part.Pack().Evidence)
		more, err = examine(r.For(p.UID), part, p)
	})
	if p.Err != nil {
		return one, more, nil
	}
	// The examination may have learnt the interpreter from memory.
	one.Evidence = append(Show(p), one.Evidence[shownEarly:]...)
	if findings, ok := errors.AsType[core.Halt](err); ok {
		one.Flag(findings...)
		err = nil
	}
	// What was read of a process that has since ended may be half of anything.
	if changed := p.Unchanged(); changed != nil {
		one.Anomalies = Judge(pid, changed)
	}
	return one, more, err
}

// Relaunch returns the launch that would start a process's Python again, or the
// findings that say why there is none. A typed --python overrides the
// interpreter, and consents to running it. The error is a usage error.
func Relaunch(r *core.Readers, p *Process, s interpreter.Selection) (l python.Launch, why finding.List, err error) {
	l, err = ReadLaunch(r, p)
	if !s.PythonTyped || err != nil && !errors.Is(err, ErrUnknownInterpreter) {
		return l, JudgeProcessLaunch(p, err), nil
	}
	l.Interpreter, l.Choice, err = interpreter.Named(r, s)
	if findings, halted := errors.AsType[core.Halt](err); halted {
		return l, findings, nil
	}
	return l, nil, err
}
