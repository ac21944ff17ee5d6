package checks

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/refresh"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/files"
	"selfcheck/report"
)

var liveCheck = &Check{
	Name:    "live",
	Summary: "a running process holds what is on disk",
	Symptom: "I restarted it, and it still acts old",
	Doc: `Checks that a process's executable, libraries, links and script are still those
on disk. With --module it reads from a CPython's memory, without stopping it,
what is really loaded; without access to memory it judges by file times.

To prove a refresh, keep a JSON pack with --object or --fingerprint from before
it, and run the same command afterwards with --baseline.`,
	Flags: slices.Concat(processFlags, []Flag{
		{Name: "module", Arg: "MODULE", Usage: "check this Python module too", InProfile: true},
		{Name: "python", Arg: "PATH|VENV", Usage: "the process's interpreter, where that cannot be told"},
		{Name: "object", Arg: "MODULE:ATTR", Usage: "record an object's type and address", Repeats: true},
		{Name: "fingerprint", Arg: "FILE#/POINTER", Usage: "record 16 bits of a JSON value's digest", Repeats: true},
		{Name: "baseline", Arg: "PACK.json", Usage: "assert that a refresh took since that pack"},
	}),
	Examples: []string{
		"selfcheck live --pid 4242",
		"selfcheck live --port 8000 --module acme",
		"selfcheck live --pid 4242 --object acme:agent.adapter --json >before.json",
		"selfcheck live --pid 4242 --object acme:agent.adapter --baseline before.json",
	},
	run: runLive,
}

// liveQuestion is what live was asked, beyond the process.
type liveQuestion struct {
	pymem.Query
	prints   []refresh.Fingerprint
	baseline *refresh.Baseline
	// named is the process that --pid or --pidfile stands for, once it has been examined.
	named int
	// namedAnswers reports that it holds the application itself, so that a refresh is not asked of its workers.
	namedAnswers bool
}

func runLive(r *run) error {
	q, err := r.liveQuestion()
	if err != nil {
		return err
	}
	r.Expected = say("the code that is on disk")
	if q.baseline != nil {
		r.Expected = say("the code that is on disk, refreshed since the baseline")
	}
	if len(q.Modules) > 0 {
		r.Subject = report.Module(q.Modules[0])
	}
	return r.eachProcess(q.examine)
}

func (q *liveQuestion) examine(r *run, p *gather.Process) (followUp, error) {
	if q.named == 0 && !r.has("port") {
		q.named = p.PID
	}
	if len(q.Modules) > 0 && !r.typed("python") {
		r.read.ProbeEarly(p, q.Modules...)
	}
	if len(q.Modules)+len(q.Objects) > 0 {
		r.read.ReadMemory(p, q.Query)
	}
	running := r.read.Running(p)
	r.Observed = report.Path(cmp.Or(running.Script, p.Exe))
	r.Show(evidence.Running(running)...)
	r.Flag(rules.Running(running)...)
	if p.ExeErr != nil {
		r.Flag(rules.Fingerprints(q.prints)...)
		return followUp{}, nil
	}

	workers := q.workersOf(r, p)
	if workers.instead && (len(q.Objects) > 0 || q.baseline != nil) {
		if r.Anomalies == nil {
			r.Flag(rules.WorkersGone(p)...)
		}
		return workers, nil
	}
	if err := q.examineModule(r, running); err != nil {
		return followUp{}, err
	}
	if p.PID == q.named || !q.namedAnswers {
		q.examineRefresh(r, running)
	}
	q.namedAnswers = q.namedAnswers || p.PID == q.named && !workers.instead
	return workers, nil
}

// workersOf allows that a master leaves the application to its workers, or
// preloads a part of it, while they load more.
func (q *liveQuestion) workersOf(r *run, p *gather.Process) (workers followUp) {
	delegates := p.Memory != nil && !q.isLoadedIn(p.Memory)
	if delegates || len(q.Modules) > 0 {
		workers.pids = r.read.Workers(p)
	}
	workers.instead = delegates && len(workers.pids) > 0
	return workers
}

func (q *liveQuestion) examineModule(r *run, running *gather.Running) error {
	if len(q.Modules) == 0 {
		r.Show(evidence.Unasked(running.Process)...)
		return nil
	}
	launch, noLaunch, err := r.launchOrWhy(running.Process)
	if err != nil {
		return err
	}
	held := r.read.Held(running, launch, noLaunch == nil, q.Modules...)[0]
	r.Observed = evidence.Live(held)
	r.Show(append(evidence.Memory(running.Process), evidence.Held(held)...)...)
	r.Flag(rules.Besides(running, rules.Held(held, noLaunch))...)
	return nil
}

func (q *liveQuestion) examineRefresh(r *run, running *gather.Running) {
	objects := r.read.Objects(running, q.Objects)
	r.Show(append(evidence.Objects(objects), evidence.Fingerprints(q.prints)...)...)
	r.Flag(append(rules.Objects(running, q.Objects, objects), rules.Fingerprints(q.prints)...)...)
	if b := q.baseline; b != nil {
		// A baseline describes one process of a server, whose others are no rivals to it.
		alive, kin := r.read.Outlives(b, running)
		r.Show(fact("baseline", say("process %s, started %s", report.Number(b.PID), report.Time(b.Started))))
		r.Flag(rules.Refresh(b, running, alive && (!kin || running.PID == q.named), objects, q.prints)...)
	}
}

func (q *liveQuestion) isLoadedIn(memory *pymem.Snapshot) bool {
	return !slices.ContainsFunc(q.Modules, func(module string) bool { return memory.Modules[module].Type == "" }) &&
		!slices.ContainsFunc(q.Objects, func(object string) bool { return !memory.Objects[object].Found })
}

func (r *run) liveQuestion() (*liveQuestion, error) {
	q := &liveQuestion{}
	module, err := r.module("module")
	if module != "" {
		q.Modules = []string{module}
	} else {
		err = cmp.Or(err, r.reject(say("without --module"), "python"))
	}
	if err == nil && !r.selectsProcess() {
		err = usage(say("live needs a process"), say("select one with --pid, --port or --pidfile"))
	}
	q.Objects = slices.Clone(r.values("object"))
	if slices.ContainsFunc(q.Objects, func(object string) bool { return !isObjectName(object) }) {
		err = usage(say("--object is not of the form MODULE:ATTR.PATH"), say("for example: --object acme:agent.adapter"))
	}
	for _, given := range r.values("fingerprint") {
		at := strings.LastIndex(given, "#/")
		if at < 1 {
			return nil, usage(say("--fingerprint is not of the form FILE#/POINTER"), say("for example: --fingerprint 'ledger.jsonl#/cache/key'"))
		}
		file := r.Host.Abs(given[:at])
		if !r.read.Files.Exists(file) {
			return nil, noSuchPath("fingerprint", file)
		}
		q.prints = append(q.prints, refresh.ReadFingerprint(r.read.Files, file, given[at+1:]))
	}
	return q, cmp.Or(err, r.readBaseline(q))
}

func isObjectName(object string) bool {
	module, path, _ := strings.Cut(object, ":")
	return pyname.IsModule(module) && !slices.Contains(strings.Split(path, "."), "") && !strings.ContainsAny(path, " ([")
}

// readBaseline also asks for the objects that the baseline records.
func (r *run) readBaseline(q *liveQuestion) error {
	file, err := r.existing("baseline")
	if file == "" {
		return err
	}
	q.baseline, err = refresh.ReadBaseline(r.read.Files, file)
	if _, malformed := errors.AsType[*files.SyntaxError](err); malformed || errors.Is(err, files.ErrNotRegular) {
		return usage(say("--baseline: %s", evidence.Fault(err)), say("take one before the refresh: selfcheck live --pid N --json >before.json"))
	} else if err != nil {
		return halt(rules.Unreadable(say("There is no baseline"), err))
	}
	for _, record := range q.baseline.Objects {
		if record.Whole() && isObjectName(record.Name) && !slices.Contains(q.Objects, record.Name) {
			q.Objects = append(q.Objects, record.Name)
		}
	}
	return nil
}
