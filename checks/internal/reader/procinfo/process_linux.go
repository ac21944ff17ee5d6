package procinfo

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	ps "github.com/shirou/gopsutil/v3/process"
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
	return data, explain(pid, err)
}

// explain says why a file that every process has is missing. It leaves other errors as they are.
func explain(pid int, err error) error {
	if !files.Absent(err) && !errors.Is(err, unix.ESRCH) {
		return err
	}
	if !hasProc() {
		return ErrNoProc
	}
	// Mounted with hidepid, /proc denies that other users' processes exist.
	if _, err := unix.Getpgid(pid); err == nil && !files.Host().Exists(procPath(pid, "")) {
		return fs.ErrPermission
	}
	return ErrGone
}

func readStat(pid int) (stat, error) {
	text, err := readProc(pid, "stat")
	if err != nil {
		return stat{}, err
	}
	return parseStat(string(text))
}

// groupAndOwner returns the process that a thread belongs to, and its real user.
func groupAndOwner(thread *ps.Process) (pid, uid int, err error) {
	id := int(thread.Pid)
	uids, err := thread.UidsWithContext(ownProc())
	if errors.Is(err, strconv.ErrRange) {
		return groupAndOwnerFromStatus(id)
	}
	if err != nil {
		return 0, 0, explain(id, err)
	}
	group, err := thread.TgidWithContext(ownProc())
	if err != nil || len(uids) == 0 {
		return 0, 0, errMalformed
	}
	return int(group), int(uids[0]), nil
}

// groupAndOwnerFromStatus serves a process with a user or group id of 2^31 or
// more, as directory services hand out. gopsutil cannot parse those.
func groupAndOwnerFromStatus(id int) (pid, uid int, err error) {
	status, err := readProc(id, "status")
	if err != nil {
		return 0, 0, err
	}
	pid, pidErr := statusNumber(string(status), "Tgid")
	uid, uidErr := statusNumber(string(status), "Uid")
	return pid, uid, errors.Join(pidErr, uidErr)
}

// shortName returns the kernel's name for a process, which gopsutil lengthens from the arguments.
func shortName(process *ps.Process, s stat) string {
	const longestName = 15
	name, err := process.NameWithContext(ownProc())
	if err != nil {
		return s.name // see groupAndOwnerFromStatus
	}
	return name[:min(len(name), longestName)]
}

func identify(id int, now func() time.Time) (*Process, error) {
	process := handle(id) // it keeps the name from the file that gives the owner
	pid, uid, err := groupAndOwner(process)
	if err != nil {
		return nil, err
	}
	if pid != id {
		process = handle(pid)
	}
	// gopsutil's Ppid and CreateTime open the environment of PID 1, as NewProcess does.
	// CreateTime is also up to 2 s early, and no call gives the flags or the addresses.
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
		PID: pid, PPID: int(s.ppid), UID: uid, Name: shortName(process, s),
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
	p.Exe, _, p.ExeErr = p.exeLink()
	var deleted bool
	p.Cwd, deleted, p.CwdErr = p.cwdLink()
	if deleted {
		p.CwdErr = fs.ErrNotExist
	}
	p.Foreign = p.differsIn("ns/mnt") || p.differsIn("root")

	p.Args = p.CommandLine()
	// The kernel follows a title past the end of the arguments, into the environment.
	titleSpilled := s.argEnd > s.argStart && uint64(len(strings.Join(p.Args, " "))) >= s.argEnd-s.argStart
	switch entries, err := handle(p.PID).EnvironWithContext(ownProc()); {
	case err != nil:
		p.EnvErr = explain(p.PID, err)
	case titleSpilled:
		p.EnvErr = ErrWiped
	default:
		p.Env, p.EnvErr = parseEnviron([]byte(strings.Join(entries, "\x00")))
	}
	return nil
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
	path, _, _ := p.exeLink()
	return path
}

// CommandLine returns the arguments alone, without a look at the environment. It is nil when they cannot be read.
func (p *Process) CommandLine() []string {
	args, _ := handle(p.PID).CmdlineSliceWithContext(ownProc())
	return args
}

// SameUser reports whether both processes belong to one user.
func (p *Process) SameUser(other *Process) bool { return p.UID == other.UID }
