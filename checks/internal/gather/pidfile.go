package gather

import (
	"time"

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

// Pidfile reads one.
func (r *Reader) Pidfile(path string) Pidfile {
	const coarsestFileTime = 2 * time.Second
	f := Pidfile{Path: path}
	f.PID, f.Err = procinfo.ReadPidfile(path)
	info, statErr := r.Files.Stat(path)
	if p, err := procinfo.Identify(f.PID, r.host.Now); err == nil && statErr == nil && p.Start.Sub(info.ModTime()) > coarsestFileTime {
		f.Written = info.ModTime()
	}
	return f
}
