package procinfo

import (
	"os"
	"strconv"
	"strings"

	"selfcheck/internal/files"
)

// Children returns the ids of its child processes. Only Linux tells.
// gopsutil's Children runs pgrep.
func (p *Process) Children() []int {
	var pids []int
	for _, list := range files.Host().Glob(procPath(p.PID, "task"), "*/children") {
		text, _ := os.ReadFile(list) // a thread may end meanwhile
		for word := range strings.FieldsSeq(string(text)) {
			if pid, err := strconv.Atoi(word); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// founder returns the running process whose exec an orphan shares, or nil.
func (p *Process) founder() *Process {
	pids, _ := allPIDs() // with no list, there is none to be found
	for _, pid := range pids {
		s, err := readStat(pid)
		if err != nil || !p.mayDescendFrom(s) {
			continue
		}
		if found, err := Identify(pid, p.now); err == nil && !found.Forked && files.Host().Same(procPath(pid, "exe"), procPath(p.PID, "exe")) {
			return found
		}
	}
	return nil
}

// mayDescendFrom reports whether s is of an older process that made the exec which p shares.
func (p *Process) mayDescendFrom(s stat) bool {
	sameExec := p.execMark != "" && s.execMark() == p.execMark
	return sameExec && s.flags&flagForkedNoExec == 0 && int64(s.startTicks) <= p.birth
}

// ControlGroup returns the path that systemd keeps the process under, or "". gopsutil has no call for it.
func (p *Process) ControlGroup() string {
	text, _ := readProc(p.PID, "cgroup") // without it, no unit is named
	var unified string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if _, path, found := strings.Cut(line, ":name=systemd:"); found {
			return path
		}
		if path, found := strings.CutPrefix(line, "0::"); found {
			unified = path
		}
	}
	return unified
}
