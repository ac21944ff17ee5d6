package process

import (
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
)

// A Pidfile is a file that names a process.
type Pidfile struct {
	Path string
	PID  int
	Err  error
	// Written is set when the process that now has the id started after it.
	Written time.Time
}

// ReadPidfile reads one.
func ReadPidfile(r *core.Readers, path string) Pidfile {
	const coarsestFileTime = 2 * time.Second
	f := Pidfile{Path: path}
	f.PID, f.Err = procinfo.ReadPidfile(path)
	info, statErr := r.Files.Stat(path)
	if p, err := procinfo.Identify(f.PID, r.Host.Now); err == nil && statErr == nil && p.Start.Sub(info.ModTime()) > coarsestFileTime {
		f.Written = info.ModTime()
	}
	return f
}
