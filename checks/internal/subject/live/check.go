// Package live is the subject of selfcheck live: whether a running process holds the code that is on disk.
package live

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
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
	// Expect is the place that the code should come from, and Source the tree that it should equal.
	Expect, Source              string
	ExpectVersion, ExpectCommit string
	// Objects and Pointers are recorded, and held against those of the pack in the file Baseline.
	Objects  []string
	Pointers []Pointer
	Baseline string
}

// expects reports whether the code is to be the right one, and not only current.
func (q Question) expects() bool {
	return cmp.Or(q.Expect, q.Source, q.ExpectVersion, q.ExpectCommit) != ""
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
	masters  masterMemory
}

// Check answers a question about the selected processes.
func Check(r *core.Readers, pack *core.Draft, question Question) error {
	q := &inquiry{question: question, asked: pymem.Query{AllModules: true}, masters: masterMemory{}}
	for _, pointer := range question.Pointers {
		q.prints = append(q.prints, refresh.ReadFingerprint(r.Files, pointer.File, pointer.Path))
	}
	if err := q.readBaseline(r); err != nil {
		return err
	}
	q.asked.Objects = objectsToRecord(question.Objects, q.baseline)
	pack.Expect(describeExpected(question))
	if question.Module != "" {
		q.asked.Modules = []string{question.Module}
		pack.About(report.Module(question.Module))
	}
	return process.Each(r, pack, question.Processes, q.examine)
}

func (q *inquiry) examine(r *core.Readers, pack *core.Draft, p *process.Process) (process.FollowUp, error) {
	q.server.meet(p.PID, q.question.Processes.Several())
	if len(q.asked.Modules) > 0 && !q.question.Python.PythonTyped {
		// The interpreter starts while memory is read, which are the two slow steps.
		process.PrefetchProbe(r, p, q.asked.Modules...)
	}
	if len(q.asked.Modules)+len(q.asked.Objects) > 0 || executable.IsPython(p.Exe) {
		process.ReadMemory(r, p, q.asked)
	}
	running := ReadRunning(r, p)
	if p.Memory == nil && p.MemoryErr == nil && running.mapsPython() {
		process.ReadMemory(r, p, q.asked)
		running = ReadRunning(r, p)
	}
	pack.Observe(report.Path(cmp.Or(running.Script.Path, running.Process.Exe)))
	pack.Show(ShowRunning(running)...)
	if p.ExeErr != nil {
		pack.Flag(append(JudgeRunning(running), JudgeFingerprints(q.prints)...)...)
		return process.FollowUp{}, nil
	}

	var workers process.FollowUp
	if running.runsPython() || refreshConcernsWorkers(p.Memory, q.asked) {
		workers = followUp(p.Memory, q.asked, process.ReadWorkers(r, p))
	}
	if leavesRefreshToWorkers(workers, q.asked, q.baseline != nil) {
		pack.Flag(JudgeRunning(running)...)
		pack.Flag(judgeIdleMaster(p, len(pack.Pack().Anomalies) > 0)...)
		return workers, nil
	}
	held, named, err := q.examineCode(r, pack, p, running)
	if err != nil {
		return process.FollowUp{}, err
	}
	if q.examineApplication(r, pack, running, held, named, workers.PIDs) {
		workers.Instead = true
	}
	if q.server.answersForRefresh(p.PID) {
		q.examineRefresh(r, pack, running)
	}
	if !refreshConcernsWorkers(p.Memory, q.asked) && q.question.Processes.Port == 0 {
		q.server.onlyForCode = mark(q.server.onlyForCode, workers.PIDs)
	}
	q.server.answered(p.PID, workers)
	return workers, nil
}

// examineCode judges whether all that a process holds is current. p is the process as
// selfcheck sees it, which running has as it sees itself. named is nil without --module.
func (q *inquiry) examineCode(r *core.Readers, pack *core.Draft, p *process.Process, running *Running) (held *HeldCode, named *LoadedModule, err error) {
	launch, noLaunch, err := q.relaunch(r, p, running)
	if err != nil {
		return nil, nil, err
	}
	lineageMemory := sync.OnceValue(func() []*pymem.Snapshot { return q.masters.read(r, running) })
	held = readHeldCode(r, running, q.question.Module, lineageMemory)
	dated := []*FileDates{&held.Modules}
	if q.question.Module != "" {
		named = ReadModules(r, running, launch, noLaunch == nil, q.question.Module)[0]
		dated = append(dated, &named.Dates)
	}
	script := compareNewerFiles(r, running, compiler{launch, noLaunch == nil, q.asked.Modules}, lineageMemory, dated...)

	findings := slices.Concat(JudgeRunning(running), judgeLoadedFiles(running, script))
	if p.Memory != nil || named != nil {
		pack.Show(ShowMemory(p)...)
	}
	if named != nil {
		pack.Observe(DescribeLive(named))
		pack.Show(ShowModule(named)...)
		findings = append(findings, WithoutRepeats(running, judgeNamedModule(named, held, noLaunch))...)
	}
	pack.Show(showHeldCode(running, held, named != nil)...)
	findings = append(findings, WithoutRepeats(running, judgeHeldCode(running, held, named != nil))...)
	pack.Flag(withMountsFirst(running, held.Mounts, findings)...)
	pack.LeaveUnchecked(showResolvedVenv(running)...)
	pack.LeaveUnchecked(showUnchecked(running, held, q.question)...)
	return held, named, nil
}

// relaunch returns how to start a process's Python again, or why that cannot be done. It starts nothing.
func (q *inquiry) relaunch(r *core.Readers, p *process.Process, running *Running) (python.Launch, finding.List, error) {
	if q.question.Module == "" && running.Process.Memory == nil {
		return python.Launch{}, nil, nil
	}
	// It may read memory again for a wiped environment, and that reading has only the modules that were named.
	return process.Relaunch(r, new(*p), q.question.Python)
}

// examineApplication judges whether the code is the right one. It reports whether that is left to the workers.
func (q *inquiry) examineApplication(r *core.Readers, pack *core.Draft, running *Running, held *HeldCode, named *LoadedModule, workers []int) (leftToWorkers bool) {
	pid := running.Process.PID
	if running.Elsewhere {
		if q.question.expects() {
			pack.Flag(WithoutRepeats(running, process.OtherFilesystem(running.Process))...)
		}
		return false
	}
	app := readApplication(r, running, held, named, q.question)
	if q.server.helpers[pid] && (app == nil || app.Module == "") {
		return false
	}
	want := readExpectations(r, held, app, q.question)
	var source *SourceTree
	if q.question.Source != "" {
		source = readSourceTree(r, running, held, app, q.question.Source)
	}
	if len(workers) > 0 && q.question.expects() && mayLeaveToWorkers(running, app, want, source) {
		return true
	}
	q.server.helpers = mark(q.server.helpers, workers)
	if q.question.expects() {
		pack.Show(showApplication(app, source, named != nil)...)
	}
	// What an expectation adds to a module that is missing, or to files that are known to be stale, would only repeat that.
	flagged := finding.Decisive(pack.Pack().Anomalies)
	pack.Flag(judgeApplication(running, app, want, flagged)...)
	if source != nil {
		pack.Flag(judgeSourceTree(running, source, flagged)...)
	}
	return false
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
