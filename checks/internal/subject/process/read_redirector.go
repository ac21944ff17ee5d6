package process

// Windows has no exec. A console script's launcher and a venv's python.exe each
// start the next program as a child and wait, so the last one holds the code.

import (
	"runtime"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
)

// readPastRedirectors replaces each process that only waits for a Python by that Python.
func readPastRedirectors(r *core.Readers, pids []int) []int {
	if runtime.GOOS != "windows" {
		return pids
	}
	pids = slices.Clone(pids)
	for i := range pids {
		const mostRedirectors = 3
		for range mostRedirectors {
			child := readRedirected(r, pids[i])
			if child == 0 {
				break
			}
			pids[i] = child
		}
	}
	return pids
}

// readRedirected returns the Python that a process has handed its work to, or 0.
func readRedirected(r *core.Readers, pid int) int {
	p, err := procinfo.Read(pid, r.Host.Now)
	if err != nil || p.ExeErr != nil {
		return 0
	}
	script := r.Shell().Inspect(p.Exe).Script
	isLauncher := script != nil && script.Source != ""
	if !isLauncher && !isVenvPython(r.Files, p.Exe) {
		return 0
	}
	for _, child := range readProcessTable(r).children[pid] {
		// An older process names an earlier holder of the PID as its parent.
		isItsPython := executable.IsPython(child.Program()) && !child.Start.Before(p.Start)
		if isItsPython && (isLauncher || sameArguments(p.Args, child.CommandLine())) {
			return child.PID
		}
	}
	return 0
}

// redirector returns the venv's python.exe that stands behind a process, or "".
func (p *Process) redirector(r *core.Readers) string {
	if runtime.GOOS != "windows" || !executable.IsPython(p.Exe) || isVenvPython(r.Files, p.Exe) {
		return ""
	}
	child := p.Process
	for _, ancestor := range p.Parents {
		parent, err := procinfo.Read(ancestor.PID, r.Host.Now)
		if err != nil {
			break
		}
		if isVenvPython(r.Files, parent.Exe) && sameArguments(parent.Args, child.Args) {
			return parent.Exe
		}
		// multiprocessing starts its workers in the same venv, past the redirector.
		if !slices.Contains(child.Args, "--multiprocessing-fork") {
			break
		}
		child = parent
	}
	return ""
}

func isVenvPython(fsys *files.FS, exe string) bool {
	return executable.IsPython(exe) && python.VenvOf(fsys, exe) != nil
}

func sameArguments(a, b []string) bool { return len(a) > 0 && len(b) > 0 && slices.Equal(a[1:], b[1:]) }
