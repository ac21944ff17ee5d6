// Package live is the subject of selfcheck live: whether a running process holds the code that is on disk.
package live

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/refresh"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// A Question is what live was asked. All but Processes may be zero.
type Question struct {
	Processes process.Selection
	Python    interpreter.Selection
	Module    string
	// Objects and Pointers are recorded, and held against those of the pack in the file Baseline.
	Objects  []string
	Pointers []Pointer
	Baseline string
}

// A Pointer names a value in a JSON file.
type Pointer struct{ File, Path string }

// An inquiry is a question while it goes from one process of a server to the next.
type inquiry struct {
	question Question
	// asked is what is read from the memory of each process.
	asked  pymem.Query
	prints []refresh.Fingerprint
	// baseline is nil without --baseline.
	baseline *refresh.Baseline
	server   server
}

// Check answers a question about the selected processes.
func Check(r *core.Readers, pack *core.Draft, question Question) error {
	q := &inquiry{question: question}
	for _, pointer := range question.Pointers {
		q.prints = append(q.prints, refresh.ReadFingerprint(r.Files, pointer.File, pointer.Path))
	}
	if err := q.readBaseline(r); err != nil {
		return err
	}
	q.asked.Objects = objectsToRecord(question.Objects, q.baseline)
	pack.Expect(report.Say("the code that is on disk"))
	if q.baseline != nil {
		pack.Expect(report.Say("the code that is on disk, refreshed since the baseline"))
	}
	if question.Module != "" {
		q.asked.Modules = []string{question.Module}
		pack.About(report.Module(question.Module))
	}
	return process.Each(r, pack, question.Processes, q.examine)
}

func (q *inquiry) examine(r *core.Readers, pack *core.Draft, p *process.Process) (process.FollowUp, error) {
	q.server.meet(p.PID, q.question.Processes.Port != 0)
	if len(q.asked.Modules) > 0 && !q.question.Python.PythonTyped {
		// The interpreter starts while memory is read, which are the two slow steps.
		process.PrefetchProbe(r, p, q.asked.Modules...)
	}
	if len(q.asked.Modules)+len(q.asked.Objects) > 0 {
		process.ReadMemory(r, p, q.asked)
	}
	running := ReadRunning(r, p)
	pack.Observe(report.Path(cmp.Or(running.Script.Path, p.Exe)))
	pack.Show(ShowRunning(running)...)
	pack.Flag(JudgeRunning(running)...)
	if p.ExeErr != nil {
		pack.Flag(JudgeFingerprints(q.prints)...)
		return process.FollowUp{}, nil
	}

	var workers process.FollowUp
	if concernsWorkers(p.Memory, q.asked) {
		workers = followUp(p.Memory, q.asked, process.ReadWorkers(r, p))
	}
	if leavesRefreshToWorkers(workers, q.asked, q.baseline != nil) {
		pack.Flag(judgeIdleMaster(p, len(pack.Pack().Anomalies) > 0)...)
		return workers, nil
	}
	if err := q.examineModule(r, pack, running); err != nil {
		return process.FollowUp{}, err
	}
	if q.server.answersForRefresh(p.PID) {
		q.examineRefresh(r, pack, running)
	}
	q.server.answered(p.PID, workers)
	return workers, nil
}

func (q *inquiry) examineModule(r *core.Readers, pack *core.Draft, running *Running) error {
	if len(q.asked.Modules) == 0 {
		pack.Show(ShowUnasked(running.Process)...)
		return nil
	}
	launch, noLaunch, err := process.Relaunch(r, running.Process, q.question.Python)
	if err != nil {
		return err
	}
	for _, module := range ReadModules(r, running, launch, noLaunch == nil, q.asked.Modules...) {
		pack.Observe(DescribeLive(module))
		pack.Show(append(ShowMemory(running.Process), ShowModule(module)...)...)
		pack.Flag(WithoutRepeats(running, JudgeModule(module, noLaunch))...)
	}
	return nil
}

func (q *inquiry) examineRefresh(r *core.Readers, pack *core.Draft, running *Running) {
	objects := ReadObjects(r, running, q.asked.Objects)
	pack.Show(append(ShowObjects(objects), ShowFingerprints(q.prints)...)...)
	pack.Flag(append(JudgeObjects(running, q.asked.Objects, objects), JudgeFingerprints(q.prints)...)...)
	if b := q.baseline; b != nil {
		oldIsRival := q.server.isRival(readPredecessor(r, b, running), running.Process.PID)
		pack.Show(showBaseline(b))
		pack.Flag(JudgeRefresh(b, running, oldIsRival, objects, q.prints)...)
	}
}

// IsObjectName reports whether text has the form MODULE:ATTR.PATH.
func IsObjectName(object string) bool {
	module, path, _ := strings.Cut(object, ":")
	return pyname.IsModule(module) && !slices.Contains(strings.Split(path, "."), "") && !strings.ContainsAny(path, " ([")
}

func (q *inquiry) readBaseline(r *core.Readers) (err error) {
	file := q.question.Baseline
	if file == "" {
		return nil
	}
	q.baseline, err = refresh.ReadBaseline(r.Files, file)
	if _, malformed := errors.AsType[*files.SyntaxError](err); malformed || errors.Is(err, files.ErrNotRegular) {
		return core.Usage(report.Say("--baseline: %s", phrase.Fault(err)),
			report.Say("take one before the refresh: selfcheck live --pid N --json >before.json"))
	} else if err != nil {
		return core.Halt(finding.Unreadable(report.Say("There is no baseline"), err))
	}
	return nil
}
