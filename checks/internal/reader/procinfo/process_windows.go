package procinfo

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	psnet "github.com/shirou/gopsutil/v3/net"
	ps "github.com/shirou/gopsutil/v3/process"
	"golang.org/x/sys/windows"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

func identify(pid int, now func() time.Time) (*Process, error) {
	found, err := ps.NewProcess(int32(pid))
	if errors.Is(err, ps.ErrorProcessNotRunning) {
		return nil, ErrGone
	}
	if err != nil {
		return nil, err
	}
	created, err := found.CreateTime()
	if err != nil {
		return nil, fs.ErrPermission // gopsutil keeps only the text of the cause
	}
	ppid, err := found.Ppid()
	if err != nil {
		return nil, ErrGone
	}
	name, _ := found.Name() // the process is still identified without one
	return &Process{
		PID: pid, PPID: int(ppid), UID: -1, Name: name, Start: time.UnixMilli(created),
		now: now, birth: created,
	}, nil
}

// describe takes empty answers as refusals, which is how gopsutil reports them.
func (p *Process) describe() error {
	found := handle(p.PID)
	p.Exe, p.ExeErr = found.Exe()
	p.CwdErr, p.EnvErr = fs.ErrPermission, fs.ErrPermission
	if cwd, err := found.Cwd(); err == nil && cwd != "" {
		p.Cwd, p.CwdErr = filepath.Clean(cwd), nil
	}
	if pairs, err := found.Environ(); err == nil && len(pairs) > 0 {
		p.Env, p.EnvErr = host.ParseEnv(pairs), nil
	}
	p.Args = p.CommandLine()
	return nil
}

// CommandLine returns the arguments alone, without a look at the environment. It is nil when they cannot be read.
func (p *Process) CommandLine() []string {
	// CmdlineSlice would split a quoted argument at its spaces.
	line, err := handle(p.PID).Cmdline()
	if err != nil || line == "" {
		return nil
	}
	args, _ := windows.DecomposeCommandLine(line)
	return args
}

// SameUser reports whether both processes belong to one user.
func (p *Process) SameUser(other *Process) bool {
	one, oneErr := handle(p.PID).Username()
	another, anotherErr := handle(other.PID).Username()
	return oneErr == nil && anotherErr == nil && one == another
}

func (p *Process) runsAnotherFile() bool { return false }

// LaunchName returns "", since Windows does not keep it.
func (p *Process) LaunchName() string { return "" }

// FileAddresses returns ErrUnsupported.
func FileAddresses(int) ([]uint64, error) { return nil, ErrUnsupported }

// YamaScope returns 0, since Yama belongs to Linux.
func YamaScope() int { return 0 }

// Listeners returns, in rising order, the PIDs that hold a listening TCP socket
// on a port. The error is ErrGone if nothing listens.
func Listeners(port int) ([]int, error) {
	sockets, err := psnet.Connections("tcp")
	if err != nil {
		return nil, err
	}
	var pids []int
	for _, socket := range sockets {
		if socket.Status == "LISTEN" && int(socket.Laddr.Port) == port {
			pids = append(pids, int(socket.Pid))
		}
	}
	if len(pids) == 0 {
		return nil, ErrGone
	}
	slices.Sort(pids)
	return slices.Compact(pids), nil
}

func (p *Process) exePath() string {
	if p.Exe != "" {
		return p.Exe
	}
	exe, _ := handle(p.PID).Exe() // a process that was only identified may stay nameless
	return exe
}

// Root returns the file system as the process sees it. Only Linux shows another than the host's.
func (p *Process) Root(host *files.FS) *files.FS { return host }

// Children returns the ids of its child processes. Only Linux tells.
func (p *Process) Children() []int { return nil }

func (p *Process) founder() *Process { return nil }

// OpenFiles returns nothing. Only Linux tells.
func (p *Process) OpenFiles() []string { return nil }

// ControlGroup returns "", since control groups belong to Linux.
func (p *Process) ControlGroup() string { return "" }
