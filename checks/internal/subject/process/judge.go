package process

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/report"
)

// Judge says why a process cannot be examined.
func Judge(pid int, err error) finding.List {
	switch {
	case errors.Is(err, procinfo.ErrGone):
		return catalogue.ProcessGone.Fail(report.Say("No process has the id %s; it may have just ended.", report.PID(pid)),
			report.Say("find the current id with ps or pgrep, or select it with --name or --port"))
	case errors.Is(err, procinfo.ErrZombie):
		return catalogue.ProcessGone.Fail(report.Say("Process %s has exited, and only waits for its parent to notice.", report.PID(pid)),
			report.Say("start it again, and check the new process"))
	case errors.Is(err, procinfo.ErrReplaced):
		return catalogue.ProcessChanged.Unknown(
			report.Say("Process %s started another program while it was being checked.", report.PID(pid)), report.Say("check it again"))
	}
	return Unseen(report.Say("Process %s cannot be examined", report.PID(pid)), err)
}

// IsBystander reports whether the findings say only that their process has
// ended, has changed or is not Python, which says nothing of the others on its port.
func IsBystander(findings finding.List) bool {
	return len(findings) > 0 && !slices.ContainsFunc(findings, func(anomaly report.Anomaly) bool {
		return !slices.Contains([]catalogue.Code{catalogue.ProcessGone, catalogue.ProcessChanged, catalogue.NotPython}, catalogue.Code(anomaly.Code))
	})
}

// JudgeWorkersGone is the answer about a master when none of its workers gives one.
func JudgeWorkersGone(p *Process) finding.List {
	return catalogue.ProcessChanged.Unknown(report.Say("The workers of process %s ended while it was being checked.", report.PID(p.PID)),
		report.Say("check it again"))
}

// JudgePidfile says why a pidfile does not lead to the process that wrote it.
func JudgePidfile(f Pidfile) finding.List {
	const coarsestFileTime = 2 * time.Second
	if f.Written.IsZero() || !f.Started.After(f.Written.Add(coarsestFileTime)) {
		return finding.Unreadable(report.Say("No process can be selected"), f.Err)
	}
	return catalogue.ProcessChanged.Unknown(
		report.Say("%s was written at %s, before process %s started, so its id has most likely gone to another process.",
			report.Path(f.Path), report.Time(f.Written), report.PID(f.PID)),
		report.Say("start the service; if it does run, select it with --pid, --name or --port"))
}

// Unseen is the finding for something about a process that could not be read.
func Unseen(what report.Message, err error) finding.List {
	if errors.Is(err, procinfo.ErrUnsupported) {
		return catalogue.Unsupported.Unknown(report.Say("%s: this system does not reveal it.", what),
			report.Say("run selfcheck inside that process's own environment, or on Linux"))
	}
	return finding.Unreadable(what, err)
}

// JudgePort says why no process was found on a port.
func JudgePort(port int, err error) finding.List {
	if errors.Is(err, procinfo.ErrGone) {
		return catalogue.ProcessGone.Fail(report.Say("Nothing listens on TCP port %s.", report.Number(port)),
			report.Say("start the server, or check the port"))
	}
	return Unseen(report.Say("The process on port %s cannot be seen", report.Number(port)), err)
}

// JudgeEnvironment says why a process's variables are not known.
func JudgeEnvironment(p *Process, err error) finding.List {
	if !errors.Is(err, procinfo.ErrWiped) {
		return Unseen(report.Say("The environment of process %s cannot be read", report.PID(p.PID)), err)
	}
	next := report.Say("start it with no title, or with SPT_NOENV=1 if it uses setproctitle")
	if errors.Is(p.MemoryErr, fs.ErrPermission) {
		next = report.Say("%s; or %s", DescribeMemoryAccess(p), next)
	}
	return catalogue.EnvironmentWiped.Unknown(
		report.Say("Process %s has overwritten its environment with a title, and its memory cannot be read instead: %s.",
			report.PID(p.PID), DescribeNoMemory(p.MemoryErr)), next)
}

// JudgeProcessLaunch says why it cannot be told how a process's Python was started.
func JudgeProcessLaunch(p *Process, err error) finding.List {
	switch {
	case errors.Is(err, ErrNotPython):
		return catalogue.NotPython.Unknown(
			report.Say("Process %s runs %s, which is not Python, so it has no modules.", report.PID(p.PID), report.Path(p.Exe)),
			report.Say("select the Python process; it may be a child of this one"))
	case errors.Is(err, ErrForeignMounts):
		return OtherFilesystem(p)
	case errors.Is(err, ErrUnknownInterpreter):
		next := report.Say("name it with --python")
		if errors.Is(p.MemoryErr, fs.ErrPermission) {
			next = report.Say("%s; or %s", next, DescribeMemoryAccess(p))
		}
		return catalogue.InterpreterUnknown.Unknown(
			report.Say("It cannot be told which environment process %s runs in.", report.PID(p.PID)), next)
	case errors.Is(err, procinfo.ErrWiped):
		return JudgeEnvironment(p, err)
	}
	return Unseen(report.Say("It cannot be told how process %s was started", report.PID(p.PID)), err)
}

// OtherFilesystem is the finding for a process whose paths lead to other files than ours.
func OtherFilesystem(p *Process) finding.List {
	return catalogue.OtherMounts.Unknown(
		report.Say("Process %s sees another file system, as in a container, so its paths mean nothing here.", report.PID(p.PID)),
		report.Say("run selfcheck inside that container"))
}

// NoMemory is the finding for a question that only the process's memory could have answered.
func NoMemory(p *Process, what report.Message) finding.List {
	next := report.Say("check it again when it is idle")
	switch err := p.MemoryErr; {
	case errors.Is(err, pymem.ErrNotPython) && !executable.IsPython(p.Exe):
		return JudgeProcessLaunch(p, ErrNotPython)
	case errors.Is(err, fs.ErrPermission):
		next = DescribeMemoryAccess(p)
	case !errors.Is(err, pymem.ErrUnstable):
		next = report.Say("memory can be read for CPython 3.8 to 3.15 on 64-bit Linux; elsewhere, prove a refresh with --fingerprint")
	}
	return catalogue.MemoryUnreadable.Unknown(
		report.Say("%s, since the memory of process %s cannot be read: %s.", what, report.PID(p.PID), DescribeNoMemory(p.MemoryErr)),
		next)
}
