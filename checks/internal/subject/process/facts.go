package process

import (
	"cmp"
	"path/filepath"
	"time"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A Process is a running program and its line of parents. With Err set, nothing else is.
type Process struct {
	// Files is selfcheck's view, which need not be the process's own.
	Files *files.FS
	*procinfo.Process
	// Err says why it could not be read.
	Err error
	// Parents starts with the nearest, and has at most MaxParents.
	Parents []Ancestor
	// Master is the process that started this one as its worker, by fork or
	// through multiprocessing, or 0. It is set for the processes that Each examines.
	Master int
	// Interpreter is its Python, as far as that is known, or "".
	Interpreter string
	// Memory is nil until it is read, and stays so when MemoryErr says why.
	Memory    *pymem.Snapshot
	MemoryErr error
	// YamaScope is the setting that may explain MemoryErr.
	YamaScope int

	// asked is all that Memory has been read for so far.
	asked pymem.Query
}

// An Ancestor is a process that is known only by its id and the name of its executable, which may be "".
type Ancestor struct {
	PID     int
	Program string
}

// AsAncestor identifies a process as its descendants do.
func (p *Process) AsAncestor() Ancestor {
	if p.Exe == "" {
		return Ancestor{PID: p.PID}
	}
	return Ancestor{p.PID, filepath.Base(p.Exe)}
}

// RestartTarget returns the process to restart so that this one starts afresh: its master, or else itself.
func (p *Process) RestartTarget() int { return cmp.Or(p.Master, p.PID) }

// An Environment is the variables of a process, or of selfcheck itself.
type Environment struct {
	// Env is nil when Err says why it is not known.
	Env host.Env
	Err error
	// Of is nil for selfcheck's own.
	Of *Process
	// FromMemory reports whether os.environ stood in for a wiped block. Env then has only what was asked for.
	FromMemory bool
	// Cwd is what relative entries start from.
	Cwd string
	// Manager is nil until ReadManager is asked, and where no service manager started the process.
	Manager *Manager
}

// A Manager is a service manager, with its own name for the process.
type Manager struct {
	Kind ManagerKind
	// Unit is what the manager's commands take: a unit, a program, a label or an id.
	Unit string
}

// ManagerKind is worded as the pack shows it.
type ManagerKind string

// The service managers that can be told.
const (
	Systemd     ManagerKind = "systemd"
	SystemdUser ManagerKind = "systemd --user"
	Supervisord ManagerKind = "supervisord"
	Launchd     ManagerKind = "launchd"
	PM2         ManagerKind = "pm2"
)

// A Pidfile is a file that names a process.
type Pidfile struct {
	Path string
	// PID is 0 when Err says why the file names none.
	PID int
	Err error
	// Written is when the file was last written, and zero if that is not known.
	Written time.Time
	// Started is the start of the process that now has the id, and zero if none can be seen.
	Started time.Time
}
