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
	// Name is a part of a command line.
	Name string
}

// Any reports whether it selects anything.
func (s Selection) Any() bool { return s != Selection{} }

// Several reports whether it may select several processes, of which none is the one that was meant.
func (s Selection) Several() bool { return s.Port != 0 || s.Name != "" }

func selected(r *core.Readers, pack *core.Draft, s Selection) ([]int, error) {
	switch {
	case s.PID != 0:
		return []int{s.PID}, nil
	case s.Name != "":
		found := readNamed(r, s.Name)
		pack.Show(showPassedOver(found)...)
		pack.LeaveUnchecked(showCallers(found)...)
		return found.PIDs, pack.StopAt(judgeNamed(found))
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

// Each examines the selected processes and reports on the worst. Those selected
// by name are all examined, and get a row each; otherwise the first failure ends it.
func Each(r *core.Readers, pack *core.Draft, s Selection, examine Examination) error {
	pids, err := selected(r, pack, s)
	if err != nil {
		return err
	}
	pids = readPastRedirectors(r, pids)
	run := &round{r: r, pack: pack, question: pack.Pack(), examine: examine, selected: map[int]bool{}}
	for _, pid := range pids {
		run.selected[pid] = true
	}
	var ranked ranking
	var rows []row
	examined := map[int]bool{}
	for i := 0; i < len(pids) && (s.Name != "" || !ranked.settled()); i++ {
		if examined[pids[i]] {
			continue
		}
		examined[pids[i]] = true
		one, err := run.examineOne(pids[i])
		if err != nil {
			return err
		}
		pids, rows = append(pids, one.more.PIDs...), append(rows, one.row())
		if ranked.settled() {
			continue
		}
		if one.standsAside {
			ranked.addBystander(one.pack)
		} else {
			ranked.add(one.pack, one.more.Instead)
		}
		if ranked.settled() {
			run.report(ranked.worst()) // at once, so that a time-out among the rest keeps it
		}
	}
	if !ranked.settled() {
		run.report(ranked.worst())
	}
	pack.Show(showExamined(len(examined))...)
	if s.Name != "" {
		pack.Show(showRows(rows)...)
	}
	return nil
}

// A round is one question, while it is put to each selected process.
type round struct {
	r    *core.Readers
	pack *core.Draft
	// question is the pack as it was before any process was examined.
	question *report.Pack
	examine  Examination
	selected map[int]bool
}

func (run *round) report(worst *report.Pack) {
	run.pack.About(report.Join(" ", run.question.Subject, worst.Subject))
	run.pack.Expect(worst.Expected)
	run.pack.Observe(worst.Observed)
	run.pack.Show(worst.Evidence...)
	run.pack.Flag(worst.Anomalies...)
	run.pack.LeaveUnchecked(worst.Unchecked...)
}

func (run *round) examineOne(pid int) (one outcome, err error) {
	var p *Process
	var supervision *Supervision
	var shownEarly int
	one.pack = run.pack.Part(func(part *core.Draft) {
		part.About(report.Say("(PID %s)", report.PID(pid)))
		part.Expect(run.question.Expected)
		part.Observe(run.question.Observed)
		p = Read(run.r, pid)
		if p.Err != nil {
			part.Flag(Judge(pid, p.Err)...)
			return
		}
		p.Master = readMaster(p)
		part.Show(Show(p)...) // before the examination, so that a time-out keeps it
		shownEarly = len(part.Pack().Evidence)
		supervision = readSupervision(run.r, p)
		one.standsAside = supervision != nil && supervision.runsAnyOf(run.selected)
		if supervision == nil || supervision.HasOwnCode && !one.standsAside {
			one.more, err = run.examine(run.r.For(p.UID), part, p)
		}
	})
	one.pid, one.process = pid, p
	if p.Err != nil {
		return one, nil
	}
	// The examination may have learnt the interpreter from memory.
	one.pack.Evidence = append(Show(p), one.pack.Evidence[shownEarly:]...)
	if findings, ok := errors.AsType[core.Halt](err); ok {
		one.pack.Flag(findings...)
		err = nil
	}
	if supervision != nil {
		one.pack.Anomalies = append(finding.Proven(one.pack.Anomalies), judgeSupervisor(supervision)...)
		one.pack.Unchecked = nil
		one.pack.Show(showSupervised(supervision)...)
		if !finding.Failed(one.pack.Anomalies) {
			one.pack.Observed = report.Say("%s, which starts other programs", report.Name(supervision.Program))
		}
	}
	// What was read of a process that has since ended may be half of anything.
	if changed := p.Unchanged(); changed != nil {
		one.pack.Anomalies = Judge(pid, changed)
	}
	return one, err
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
