package rules

import (
	"errors"
	"io/fs"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/report"
)

// Process says why a process cannot be examined.
func Process(pid int, err error) Findings {
	switch {
	case errors.Is(err, procinfo.ErrGone):
		return processGone.fail(say("No process has the id %s; it may have just ended.", number(pid)), say("find the current id with ps or pgrep, or select it with --port"))
	case errors.Is(err, procinfo.ErrZombie):
		return processGone.fail(say("Process %s has exited, and only waits for its parent to notice.", number(pid)), say("start it again, and check the new process"))
	case errors.Is(err, procinfo.ErrReplaced):
		return processChanged.unknown(say("Process %s started another program while it was being checked.", number(pid)), say("check it again"))
	}
	return unseen(say("Process %s cannot be examined", number(pid)), err)
}

// IsBystander reports whether the findings say only that their process has
// ended, has changed or is not Python, which says nothing of the others on its port.
func IsBystander(findings Findings) bool {
	return len(findings) > 0 && !slices.ContainsFunc(findings, func(finding report.Anomaly) bool {
		return !slices.Contains([]code{processGone, processChanged, notPython}, code(finding.Code))
	})
}

// WorkersGone is the answer about a master when none of its workers gives one.
func WorkersGone(p *gather.Process) Findings {
	return processChanged.unknown(say("The workers of process %s ended while it was being checked.", number(p.PID)), say("check it again"))
}

// Pidfile says why a pidfile does not lead to the process that wrote it.
func Pidfile(f gather.Pidfile) Findings {
	if f.Written.IsZero() {
		return Unreadable(say("No process can be selected"), f.Err)
	}
	return processChanged.unknown(
		say("%s was written at %s, before process %s started, so its id has most likely gone to another process.", path(f.Path), report.Time(f.Written), number(f.PID)),
		say("start the service; if it does run, select it with --pid or --port"))
}

func unseen(what message, err error) Findings {
	if errors.Is(err, procinfo.ErrUnsupported) {
		return unsupported.unknown(say("%s: this system does not reveal it.", what), say("run selfcheck inside that process's own environment, or on Linux"))
	}
	return Unreadable(what, err)
}

// Port says why no process was found on a port.
func Port(port int, err error) Findings {
	if errors.Is(err, procinfo.ErrGone) {
		return processGone.fail(say("Nothing listens on TCP port %s.", number(port)), say("start the server, or check the port"))
	}
	return unseen(say("The process on port %s cannot be seen", number(port)), err)
}

// Environment says why a process's variables are not known.
func Environment(p *gather.Process, err error) Findings {
	if !errors.Is(err, procinfo.ErrWiped) {
		return unseen(say("The environment of process %s cannot be read", number(p.PID)), err)
	}
	next := say("start it with no title, or with SPT_NOENV=1 if it uses setproctitle")
	if errors.Is(p.MemoryErr, fs.ErrPermission) {
		next = say("%s; or %s", evidence.MemoryAccess(p), next)
	}
	return environmentWiped.unknown(
		say("Process %s has overwritten its environment with a title, and its memory cannot be read instead: %s.", number(p.PID), evidence.NoMemory(p.MemoryErr)), next)
}

// ProcessLaunch says why it cannot be told how a process's Python was started.
func ProcessLaunch(p *gather.Process, err error) Findings {
	switch {
	case errors.Is(err, gather.ErrNotPython):
		return notPython.unknown(say("Process %s runs %s, which is not Python, so it has no modules.", number(p.PID), path(p.Exe)), say("select the Python process; it may be a child of this one"))
	case errors.Is(err, gather.ErrForeignMounts):
		return otherFilesystem(p)
	case errors.Is(err, gather.ErrUnknownInterpreter):
		next := say("name it with --python")
		if errors.Is(p.MemoryErr, fs.ErrPermission) {
			next = say("%s; or %s", next, evidence.MemoryAccess(p))
		}
		return interpreterUnknown.unknown(say("It cannot be told which environment process %s runs in.", number(p.PID)), next)
	case errors.Is(err, procinfo.ErrWiped):
		return Environment(p, err)
	}
	return unseen(say("It cannot be told how process %s was started", number(p.PID)), err)
}

func otherFilesystem(p *gather.Process) Findings {
	return otherMounts.unknown(
		say("Process %s sees another file system, as in a container, so its paths mean nothing here.", number(p.PID)),
		say("run selfcheck inside that container"))
}

func noMemory(p *gather.Process, what message) Findings {
	next := say("check it again when it is idle")
	switch err := p.MemoryErr; {
	case errors.Is(err, pymem.ErrNotPython) && !executable.IsPython(p.Exe):
		return ProcessLaunch(p, gather.ErrNotPython)
	case errors.Is(err, fs.ErrPermission):
		next = evidence.MemoryAccess(p)
	case !errors.Is(err, pymem.ErrUnstable):
		next = say("memory can be read for CPython 3.8 to 3.15 on 64-bit Linux; elsewhere, prove a refresh with --fingerprint")
	}
	return memoryUnreadable.unknown(say("%s, since the memory of process %s cannot be read: %s.", what, number(p.PID), evidence.NoMemory(p.MemoryErr)), next)
}
