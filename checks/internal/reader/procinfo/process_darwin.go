package procinfo

import (
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"selfcheck/internal/files"
)

func identify(pid int, now func() time.Time) (*Process, error) {
	const stateZombie, flagExec = 5, 0x4000
	// In gopsutil, Status and Name run ps, Uids has only the effective user, and no call gives the flags.
	found, err := unix.SysctlKinfoProcSlice("kern.proc.pid", pid)
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, ErrGone
	case found[0].Proc.P_stat == stateZombie:
		return nil, ErrZombie
	}
	ppid, err := handle(pid).Ppid()
	if err != nil {
		return nil, ErrGone // it was there a moment ago
	}
	proc, extra := &found[0].Proc, &found[0].Eproc
	name, start := cString(proc.P_comm[:]), time.Unix(proc.P_starttime.Unix())
	return &Process{
		PID: pid, PPID: int(ppid), UID: int(extra.Pcred.P_ruid), Name: name, Start: start,
		Forked: proc.P_flag&flagExec == 0,
		now:    now, birth: start.UnixMicro(),
		// Here only exec changes the name. XNU never fills in User_stack, so
		// an exec of a program with the same name leaves no mark.
		execMark: name,
	}, nil
}

// describe asks the kernel. Without cgo, gopsutil runs ps for the arguments and
// lsof for the executable, and has neither the directory nor the environment.
func (p *Process) describe() error {
	launch := p.procArgs()
	p.Args, p.Env, p.EnvErr = launch.args, launch.env, launch.envErr

	path := make([]byte, 4*unix.PathMax)
	_, p.ExeErr = executablePath.ask(p.PID, 0, path)
	if p.ExeErr == nil {
		p.Exe = cString(path)
	} else if filepath.IsAbs(launch.launchName) {
		// The kernel has no path for an executable that was deleted.
		p.Exe, p.ExeErr = files.Host().Real(launch.launchName), nil
	}

	var cwdAndRoot [2 * vnodeInfoPathSize]byte
	if p.CwdErr = directories.fill(p.PID, 0, cwdAndRoot[:]); p.CwdErr == nil {
		p.Cwd = parseVnode((*[vnodeInfoPathSize]byte)(cwdAndRoot[:])).path
		p.Foreign = parseVnode((*[vnodeInfoPathSize]byte)(cwdAndRoot[vnodeInfoPathSize:])).inode != 0
		if !files.Host().Exists(p.Cwd) {
			p.CwdErr = fs.ErrNotExist
		}
	}
	return nil
}

func (p *Process) procArgs() procArgs {
	data, err := unix.SysctlRaw("kern.procargs2", p.PID)
	if errors.Is(err, unix.EINVAL) {
		err = fs.ErrPermission // the kernel's answer about another user's process
	}
	if err != nil {
		return procArgs{envErr: err}
	}
	return parseProcArgs(data)
}

func (p *Process) runsAnotherFile() bool { return false }

// LaunchName returns the path that was given to exec, which may be relative or
// a link. It is "" for another user's process.
func (p *Process) LaunchName() string { return p.procArgs().launchName }

// FileAddresses returns ErrUnsupported.
func FileAddresses(int) ([]uint64, error) { return nil, ErrUnsupported }

// YamaScope returns 0, since Yama belongs to Linux.
func YamaScope() int { return 0 }

func (p *Process) exePath() string { return p.LaunchName() }

// Root returns the file system as the process sees it. Only Linux shows another than the host's.
func (p *Process) Root(host *files.FS) *files.FS { return host }

// Children returns the ids of its child processes. Only Linux tells.
func (p *Process) Children() []int { return nil }

func (p *Process) founder() *Process { return nil }

// OpenFiles returns nothing. Only Linux tells.
func (p *Process) OpenFiles() []string { return nil }

// CommandLine returns the arguments alone. It is nil when they cannot be read.
// The kernel hands over the environment with them, which is dropped.
func (p *Process) CommandLine() []string { return p.procArgs().args }

// SameUser reports whether both processes belong to one user.
func (p *Process) SameUser(other *Process) bool { return p.UID == other.UID }

// ControlGroup returns "", since control groups belong to Linux.
func (p *Process) ControlGroup() string { return "" }
