package procinfo

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"selfcheck/internal/files"
)

const (
	// tick is the unit of times in /proc, whatever the kernel's own rate.
	tick = 10 * time.Millisecond
	// deletedSuffix is what /proc appends to the path of an unlinked file.
	deletedSuffix = " (deleted)"
)

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// hasProc is also false for the /proc of a PID namespace that we are not in.
func hasProc() bool { return files.Host().Exists("/proc/self/stat") }

// readProc reads a file that every process has.
func readProc(pid int, name string) ([]byte, error) {
	data, err := os.ReadFile(procPath(pid, name))
	if !files.Absent(err) && !errors.Is(err, unix.ESRCH) {
		return data, err
	}
	if !hasProc() {
		return nil, ErrNoProc
	}
	// Mounted with hidepid, /proc denies that other users' processes exist.
	if _, err := unix.Getpgid(pid); err == nil && !files.Host().Exists(procPath(pid, "")) {
		return nil, fs.ErrPermission
	}
	return nil, ErrGone
}

func readStat(pid int) (stat, error) {
	text, err := readProc(pid, "stat")
	if err != nil {
		return stat{}, err
	}
	return parseStat(string(text))
}

func identify(id int, now func() time.Time) (*Process, error) {
	status, err := readProc(id, "status")
	if err != nil {
		return nil, err
	}
	pid, pidErr := statusNumber(string(status), "Tgid")
	uid, uidErr := statusNumber(string(status), "Uid")
	if err := errors.Join(pidErr, uidErr); err != nil {
		return nil, err
	}
	s, err := readStat(pid)
	switch {
	case err != nil:
		return nil, err
	case s.state == "Z" && s.threads > 1:
		return nil, ErrUnsupported // only its first thread has ended, which empties /proc/PID
	case s.state == "Z" || s.flags&flagExiting != 0:
		return nil, ErrZombie
	}
	boot, err := bootTime(now)
	if err != nil {
		return nil, err
	}
	return &Process{
		PID: pid, PPID: int(s.ppid), UID: uid, Name: s.name,
		Start:  boot.Add(time.Duration(s.startTicks) * tick),
		Forked: s.flags&flagForkedNoExec != 0,
		now:    now, birth: int64(s.startTicks), execMark: s.execMark(),
	}, nil
}

// bootTime compares two clocks, since /proc/uptime is faked in some containers and btime is in whole seconds.
func bootTime(now func() time.Time) (time.Time, error) {
	const attempts = 10
	for attempt := 1; ; attempt++ {
		var uptime unix.Timespec
		before := now()
		err := unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime)
		// On a busy machine we may lose the processor between the two.
		if after := now(); err != nil || after.Sub(before) < time.Millisecond || attempt == attempts {
			return before.Round(0).Add(-time.Duration(uptime.Nano())), err
		}
	}
}

func (p *Process) describe() error {
	s, err := readStat(p.PID)
	switch {
	case err != nil:
		return err
	case s.flags&flagKernelThread != 0:
		p.ExeErr, p.CwdErr, p.EnvErr = ErrUnsupported, ErrUnsupported, ErrUnsupported
		return nil
	case s.codeStart == 0:
		return ErrReplaced // in the middle of exec, when the environment reads as empty
	}
	p.exeFile, _ = os.Stat(procPath(p.PID, "exe"))
	p.Exe, _, p.ExeErr = p.link("exe")
	var deleted bool
	p.Cwd, deleted, p.CwdErr = p.link("cwd")
	if deleted {
		p.CwdErr = fs.ErrNotExist
	}
	p.Foreign = p.differsIn("ns/mnt") || p.differsIn("root")

	cmdline, _ := readProc(p.PID, "cmdline")
	p.Args = splitBlock(cmdline)
	switch block, err := readProc(p.PID, "environ"); {
	case err != nil:
		p.EnvErr = err
	case s.argEnd != 0 && uint64(len(cmdline)) > s.argEnd-s.argStart:
		p.EnvErr = ErrWiped // the kernel followed a title past the end of the arguments
	default:
		p.Env, p.EnvErr = parseEnviron(block)
	}
	return nil
}

// link reads one of the links in /proc/PID that lead to an open file.
func (p *Process) link(name string) (path string, deleted bool, err error) {
	link := procPath(p.PID, name)
	if path, err = os.Readlink(link); err != nil {
		return "", false, err
	}
	if trimmed, marked := strings.CutSuffix(path, deletedSuffix); marked && !files.Host().Same(link, p.reach(path)) {
		return trimmed, true, nil
	}
	return path, false, nil
}

// differsIn reports whether a link in /proc/PID is seen to lead elsewhere than
// our own.
func (p *Process) differsIn(name string) bool {
	theirs, theirErr := os.Stat(procPath(p.PID, name))
	ours, ourErr := os.Stat("/proc/self/" + name)
	return theirErr == nil && ourErr == nil && !os.SameFile(theirs, ours)
}

// reach turns a path that /proc shows for the process into one that we can open.
func (p *Process) reach(path string) string {
	if !p.differsIn("ns/mnt") {
		return path
	}
	root := procPath(p.PID, "root")
	if dir, err := os.Readlink(root); err == nil && files.Within(path, dir) {
		return root + "/" + files.Rel(dir, path)
	}
	return path
}

func (p *Process) runsAnotherFile() bool {
	if p.exeFile == nil {
		return false
	}
	current, err := os.Stat(procPath(p.PID, "exe"))
	return err == nil && !os.SameFile(current, p.exeFile)
}

// LaunchName returns the path that was given to exec, which may be relative, a
// link or a script. It is "" without access to the process's memory.
func (p *Process) LaunchName() string {
	const atExecFn, entrySize = 31, 16
	auxv, _ := readProc(p.PID, "auxv")
	for ; len(auxv) >= entrySize; auxv = auxv[entrySize:] {
		if binary.NativeEndian.Uint64(auxv) == atExecFn {
			return p.stringAt(binary.NativeEndian.Uint64(auxv[8:]))
		}
	}
	return ""
}

func (p *Process) stringAt(address uint64) string {
	memory, err := os.Open(procPath(p.PID, "mem"))
	if err != nil {
		return ""
	}
	defer memory.Close() //nolint:errcheck // only read
	buffer := make([]byte, unix.PathMax)
	n, _ := memory.ReadAt(buffer, int64(address)) // short, as the stack ends just after the name
	if text, _, ended := strings.Cut(string(buffer[:n]), "\x00"); ended {
		return text
	}
	return ""
}

// YamaScope returns Yama's ptrace_scope, which explains a refusal to read
// memory: 1 allows only ancestors, 2 only root and 3 nobody. It is 0 where
// there is no Yama.
func YamaScope() (scope int) {
	text, _ := os.ReadFile("/proc/sys/kernel/yama/ptrace_scope")
	scope, _ = strconv.Atoi(strings.TrimSpace(string(text)))
	return scope
}

func (p *Process) exePath() string {
	path, _, _ := p.link("exe")
	return path
}

// Sees returns a path by which we reach the file that the process knows as path.
func (p *Process) Sees(path string) string { return procPath(p.PID, "root") + path }

// Children returns the ids of its child processes. Only Linux tells.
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
	for _, pid := range allPIDs() {
		s, err := readStat(pid)
		if err != nil || s.execMark() != p.execMark || p.execMark == "" || s.flags&flagForkedNoExec != 0 || int64(s.startTicks) > p.birth {
			continue
		}
		if found, err := Identify(pid, p.now); err == nil && !found.Forked && files.Host().Same(procPath(pid, "exe"), procPath(p.PID, "exe")) {
			return found
		}
	}
	return nil
}

// allPIDs returns the ids of all processes, in rising order.
func allPIDs() []int {
	var pids []int
	for _, name := range files.Host().Names("/proc") {
		if pid, err := strconv.Atoi(name); err == nil {
			pids = append(pids, pid)
		}
	}
	slices.Sort(pids)
	return pids
}

// OpenFiles returns the paths that the process has open, or had before they were deleted.
func (p *Process) OpenFiles() []string {
	var paths []string
	for _, fd := range files.Host().Names(procPath(p.PID, "fd")) {
		if path, _, err := p.link("fd/" + fd); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}
