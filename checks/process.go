package checks

import (
	"cmp"
	"errors"
	"strconv"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/files"
	"selfcheck/report"
)

var processFlags = []Flag{
	{Name: "pid", Arg: "N", Usage: "the process"},
	{Name: "port", Arg: "PORT", Usage: "the processes that listen on this TCP port"},
	{Name: "pidfile", Arg: "FILE", Usage: "the process named in FILE"},
}

func (r *run) selectsProcess() bool { return r.has("pid") || r.has("port") || r.has("pidfile") }

func (r *run) number(flag string, limit int, example report.Message) (int, error) {
	n, err := strconv.Atoi(r.value(flag))
	if err != nil || n < 1 || n > limit {
		return 0, usage(say(`--%s: "%s" is not a number from 1 to %s`, report.Name(flag), report.Prose(r.value(flag)), report.Number(limit)), example)
	}
	return n, nil
}

func (r *run) pid(flag string) (int, error) {
	return r.number(flag, 1<<31-1, say("give one process id; ps or pgrep shows it"))
}

// selected returns the PIDs that the process flags stand for.
func (r *run) selected() ([]int, error) {
	pidfile, err := r.existing("pidfile")
	err = cmp.Or(r.atMostOne("pid", "port", "pidfile"), err)
	switch {
	case err != nil:
		return nil, err
	case r.has("pid"):
		pid, err := r.pid("pid")
		return []int{pid}, err
	case pidfile != "":
		f := r.read.Pidfile(pidfile)
		if _, malformed := errors.AsType[*files.SyntaxError](f.Err); malformed || errors.Is(f.Err, files.ErrNotRegular) {
			return nil, usage(say("--pidfile: %s", evidence.Fault(f.Err)), say("name a file whose first line is a process id, or pass --pid"))
		}
		r.Show(fact("pidfile", report.Path(pidfile)))
		return []int{f.PID}, r.stopAt(rules.Pidfile(f))
	}
	port, err := r.number("port", 65535, say("give the port alone, as in --port 8000"))
	if err != nil {
		return nil, err
	}
	pids, err := procinfo.Listeners(port)
	r.Show(evidence.Listeners(port, pids)...)
	return pids, r.stopAt(rules.Port(port, err))
}

// An examination fills the pack for one process.
type examination func(r *run, p *gather.Process) (followUp, error)

// A followUp names further processes to examine.
type followUp struct {
	pids []int
	// instead reports that they answer in place of the process.
	instead bool
}

// eachProcess examines the selected processes and reports on one: the first
// that fails, else the first that is unknown, else the first. A worker may end
// at any time, and a launcher may hold the port too, so those count only alone.
func (r *run) eachProcess(examine examination) error {
	pids, err := r.selected()
	if err != nil {
		return err
	}
	var worst, master, bystander *report.Pack
	examined := map[int]bool{}
	for i := 0; i < len(pids) && (worst == nil || worst.Verdict() != report.Fail); i++ {
		if examined[pids[i]] {
			continue
		}
		examined[pids[i]] = true
		pack, more, err := r.oneProcess(pids[i], examine)
		pids = append(pids, more.pids...)
		switch {
		case err != nil:
			return err
		case rules.IsBystander(pack.Anomalies):
			bystander = cmp.Or(bystander, pack)
		case more.instead && len(pack.Anomalies) == 0:
			master = pack // it leaves the matter to its workers
		default:
			worst = worse(worst, pack)
		}
	}
	worst = cmp.Or(worst, master, bystander)
	r.Subject, r.Expected, r.Observed = report.Join(" ", r.Subject, worst.Subject), worst.Expected, worst.Observed
	r.Secrets = append(r.Secrets, worst.Secrets...)
	r.Show(worst.Evidence...)
	r.Flag(worst.Anomalies...)
	if len(examined) > 1 {
		r.Show(fact("examined", say("%s processes; this is the one with the worst verdict", report.Number(len(examined)))))
	}
	return nil
}

func (r *run) oneProcess(pid int, examine examination) (pack *report.Pack, more followUp, err error) {
	p := r.read.Process(pid)
	one := &run{r.Request, &report.Pack{Subject: say("(PID %s)", report.Number(pid)), Expected: r.Expected, Observed: r.Observed}, r.read}
	if p.Err != nil {
		one.Flag(rules.Process(pid, p.Err)...)
		return one.Pack, more, nil
	}
	one.read = r.read.For(p.UID)
	more, err = examine(one, p)
	one.Evidence, one.Secrets = append(evidence.Process(p), one.Evidence...), append(one.Secrets, p.Secrets()...)
	if findings, ok := errors.AsType[halt](err); ok {
		one.Flag(findings...)
		err = nil
	}
	// What was read of a process that has since ended may be half of anything.
	if changed := p.Unchanged(); changed != nil {
		one.Anomalies = rules.Process(pid, changed)
	}
	return one.Pack, more, err
}

// launchOf builds the launch that would start a process's Python again.
// --python, if typed, overrides the interpreter and consents to running it.
func (r *run) launchOf(p *gather.Process) (python.Launch, error) {
	if err := r.reject(say("with a process, which has its own"), "cwd", "via", "jupyter-kernel"); err != nil {
		return python.Launch{}, err
	}
	l, err := r.read.LaunchOf(p)
	if r.typed("python") && (err == nil || errors.Is(err, gather.ErrUnknownInterpreter)) {
		l.Interpreter, l.Choice, err = r.namedInterpreter()
		return l, err
	}
	return l, r.stopAt(rules.ProcessLaunch(p, err))
}

// launchOrWhy is launchOf for a check that can go on without a launch.
func (r *run) launchOrWhy(p *gather.Process) (l python.Launch, why rules.Findings, err error) {
	l, err = r.launchOf(p)
	if findings, halted := errors.AsType[halt](err); halted {
		return l, findings, nil
	}
	return l, nil, err
}
