// Package procinfo reads what the operating system knows of a running process.
// It never stops, signals or traces one, and starts no program.
package procinfo

import (
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"time"

	"selfcheck/internal/host"
)

// A refusal by the system is reported as an error that is fs.ErrPermission.
var (
	ErrGone        = errors.New("no such process")
	ErrZombie      = errors.New("the process has exited and awaits its parent")
	ErrReplaced    = errors.New("the process now runs another program")
	ErrUnsupported = errors.New("the system does not reveal it")
	ErrNoProc      = errors.New("/proc is not mounted")
	ErrWiped       = errors.New("the process has overwritten its environment block")
)

// Process is one process at the moment it was read.
type Process struct {
	PID, PPID int
	// UID is the real user id, and -1 on Windows.
	UID int
	// Name is the kernel's short name for it, which a title may have replaced.
	Name string
	// Start is up to 10 ms early on Linux. An exec does not move it.
	Start time.Time
	// Forked reports that it was forked and has not called exec since.
	Forked bool

	// The fields below are filled by Read only.

	// Exe is where the executable is, or was before it was deleted. It is
	// empty when ExeErr is set.
	Exe    string
	ExeErr error
	// Cwd is empty when CwdErr is set, with one exception: for a directory
	// that was deleted it is the old path, and CwdErr is fs.ErrNotExist.
	Cwd    string
	CwdErr error
	// Args may hold secrets or a title. It is nil when it cannot be read.
	// On Linux, empty arguments at the end are left out.
	Args []string
	// Env is the environment given at exec. It is nil when EnvErr is set.
	Env    host.Env
	EnvErr error
	// Foreign reports that it has another mount namespace or root directory,
	// so that its paths may not mean here what they mean to it.
	Foreign bool

	now func() time.Time
	// birth orders processes on a clock that cannot be set, and tells this one
	// from a later holder of its PID.
	birth int64
	// execMark is drawn anew by exec and inherited by fork. It is empty when
	// the system withholds it.
	execMark string
	// exeFile is nil where the running executable cannot be examined.
	exeFile fs.FileInfo
}

// Identify fills the fields from PID to Forked, and looks at nothing else of
// the process. A thread id stands for its process.
func Identify(pid int, now func() time.Time) (*Process, error) {
	if pid <= 0 || pid > math.MaxInt32 {
		return nil, ErrGone
	}
	return identify(pid, now)
}

// Read is Identify with every field filled, all from the same program.
func Read(pid int, now func() time.Time) (*Process, error) {
	// A launcher may exec under our eyes, and its successor is what was meant.
	const attempts = 20
	for range attempts {
		p, err := Identify(pid, now)
		if err != nil {
			return nil, err
		}
		if err = p.describe(); err == nil {
			err = p.Unchanged()
		}
		if err == nil {
			return p, nil
		}
		if !errors.Is(err, ErrReplaced) {
			return nil, err
		}
		time.Sleep(5 * time.Millisecond)
	}
	return nil, ErrReplaced
}

// Unchanged returns nil while the PID still names the same process running the
// same program, and otherwise ErrGone, ErrZombie or ErrReplaced.
func (p *Process) Unchanged() error {
	current, err := Identify(p.PID, p.now)
	if err != nil {
		return err
	}
	if current.PID != p.PID || current.birth != p.birth {
		return ErrGone
	}
	remarked := p.execMark != "" && current.execMark != "" && current.execMark != p.execMark
	if remarked || current.Forked != p.Forked || p.runsAnotherFile() {
		return ErrReplaced
	}
	return nil
}

// Parent identifies the parent. At the top of the tree it returns ErrGone.
func (p *Process) Parent() (*Process, error) {
	parent, err := Identify(p.PPID, p.now)
	if err == nil && (parent.birth > p.birth || parent.PID == p.PID) {
		return nil, ErrGone // the parent has died, and its PID was used again
	}
	return parent, err
}

// Program returns the name of the executable, or "". Unlike Name, it cannot be a title.
func (p *Process) Program() string {
	if path := p.exePath(); path != "" {
		return filepath.Base(path)
	}
	return ""
}

// Lineage returns p and then each ancestor that it was forked from, up to the
// master, whose exec they all share. When the master has exited, has called
// exec again or cannot be examined, the list ends early and whole is false.
func (p *Process) Lineage() (lineage []*Process, whole bool) {
	lineage = []*Process{p}
	for last := p; last.Forked; {
		parent, err := last.Parent()
		if err != nil || p.execMark == "" || parent.execMark != p.execMark {
			// A double fork cuts the line of parents, and may leave the master running.
			if parent = p.founder(); parent == nil {
				return lineage, false
			}
		}
		lineage, last = append(lineage, parent), parent
	}
	return lineage, true
}

// Workers returns the children that were forked from p and still run its
// program. Only Linux tells.
func (p *Process) Workers() []*Process {
	var workers []*Process
	for _, pid := range p.Children() {
		if child, err := Identify(pid, p.now); err == nil && child.Forked {
			workers = append(workers, child)
		}
	}
	return workers
}
