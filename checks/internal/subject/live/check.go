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
	pymem.Query
	question Question
	prints   []refresh.Fingerprint
	baseline *refresh.Baseline
	// named is the process that --pid or --pidfile stands for, once it has been examined.
	named int
	// namedAnswers reports that it holds the application itself, so that a refresh is not asked of its workers.
	namedAnswers bool
}

// Check answers a question about the selected processes.
func Check(r *core.Readers, pack *core.Draft, question Question) error {
	q := &inquiry{question: question, Query: pymem.Query{Objects: slices.Clone(question.Objects)}}
	for _, pointer := range question.Pointers {
		q.prints = append(q.prints, refresh.ReadFingerprint(r.Files, pointer.File, pointer.Path))
	}
	if err := q.readBaseline(r); err != nil {
		return err
	}
	pack.Expect(report.Say("the code that is on disk"))
	if q.baseline != nil {
		pack.Expect(report.Say("the code that is on disk, refreshed since the baseline"))
	}
	if question.Module != "" {
		q.Modules = []string{question.Module}
		pack.About(report.Module(question.Module))
	}
	return process.Each(r, pack, question.Processes, q.examine)
}

func (q *inquiry) examine(r *core.Readers, pack *core.Draft, p *process.Process) (process.FollowUp, error) {
	if q.named == 0 && q.question.Processes.Port == 0 {
		q.named = p.PID
	}
	if len(q.Modules) > 0 && !q.question.Python.PythonTyped {
		process.PrefetchProbe(r, p, q.Modules...)
	}
	if len(q.Modules)+len(q.Objects) > 0 {
		process.ReadMemory(r, p, q.Query)
	}
	running := ReadRunning(r, p)
	pack.Observe(report.Path(cmp.Or(running.Script, p.Exe)))
	pack.Show(ShowRunning(running)...)
	pack.Flag(JudgeRunning(running)...)
	if p.ExeErr != nil {
		pack.Flag(JudgeFingerprints(q.prints)...)
		return process.FollowUp{}, nil
	}

	workers := q.workersOf(r, p)
	if workers.Instead && (len(q.Objects) > 0 || q.baseline != nil) {
		if len(pack.Pack().Anomalies) == 0 {
			pack.Flag(process.JudgeWorkersGone(p)...)
		}
		return workers, nil
	}
	if err := q.examineModule(r, pack, running); err != nil {
		return process.FollowUp{}, err
	}
	if p.PID == q.named || !q.namedAnswers {
		q.examineRefresh(r, pack, running)
	}
	q.namedAnswers = q.namedAnswers || p.PID == q.named && !workers.Instead
	return workers, nil
}

// workersOf allows that a master leaves the application to its workers, or
// preloads a part of it, while they load more.
func (q *inquiry) workersOf(r *core.Readers, p *process.Process) (workers process.FollowUp) {
	delegates := p.Memory != nil && !q.isLoadedIn(p.Memory)
	if delegates || len(q.Modules) > 0 {
		workers.PIDs = process.ReadWorkers(r, p)
	}
	workers.Instead = delegates && len(workers.PIDs) > 0
	return workers
}

func (q *inquiry) examineModule(r *core.Readers, pack *core.Draft, running *Running) error {
	if len(q.Modules) == 0 {
		pack.Show(ShowUnasked(running.Process)...)
		return nil
	}
	launch, noLaunch, err := process.Relaunch(r, running.Process, q.question.Python)
	if err != nil {
		return err
	}
	held := ReadModules(r, running, launch, noLaunch == nil, q.Modules...)[0]
	pack.Observe(DescribeLive(held))
	pack.Show(append(ShowMemory(running.Process), ShowModule(held)...)...)
	pack.Flag(WithoutRepeats(running, JudgeModule(held, noLaunch))...)
	return nil
}

func (q *inquiry) examineRefresh(r *core.Readers, pack *core.Draft, running *Running) {
	objects := ReadObjects(r, running, q.Objects)
	pack.Show(append(ShowObjects(objects), ShowFingerprints(q.prints)...)...)
	pack.Flag(append(JudgeObjects(running, q.Objects, objects), JudgeFingerprints(q.prints)...)...)
	if b := q.baseline; b != nil {
		// A baseline describes one process of a server, whose others are no rivals to it.
		alive, kin := ReadOutlives(r, b, running)
		pack.Show(report.Fact("baseline", report.Say("process %s, started %s", report.Number(b.PID), report.Time(b.Started))))
		pack.Flag(JudgeRefresh(b, running, alive && (!kin || running.PID == q.named), objects, q.prints)...)
	}
}

func (q *inquiry) isLoadedIn(memory *pymem.Snapshot) bool {
	return !slices.ContainsFunc(q.Modules, func(module string) bool { return memory.Modules[module].Type == "" }) &&
		!slices.ContainsFunc(q.Objects, func(object string) bool { return !memory.Objects[object].Found })
}

// IsObjectName reports whether text has the form MODULE:ATTR.PATH.
func IsObjectName(object string) bool {
	module, path, _ := strings.Cut(object, ":")
	return pyname.IsModule(module) && !slices.Contains(strings.Split(path, "."), "") && !strings.ContainsAny(path, " ([")
}

// readBaseline also asks for the objects that the baseline records.
func (q *inquiry) readBaseline(r *core.Readers) (err error) {
	file := q.question.Baseline
	if file == "" {
		return nil
	}
	q.baseline, err = refresh.ReadBaseline(r.Files, file)
	if _, malformed := errors.AsType[*files.SyntaxError](err); malformed || errors.Is(err, files.ErrNotRegular) {
		return core.Usage(report.Say("--baseline: %s", phrase.Fault(err)), report.Say("take one before the refresh: selfcheck live --pid N --json >before.json"))
	} else if err != nil {
		return core.Halt(finding.Unreadable(report.Say("There is no baseline"), err))
	}
	for _, record := range q.baseline.Objects {
		if record.Whole() && IsObjectName(record.Name) && !slices.Contains(q.Objects, record.Name) {
			q.Objects = append(q.Objects, record.Name)
		}
	}
	return nil
}
