package process

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
)

// ReadPidfile reads a pidfile, and the start of the process that it names.
func ReadPidfile(r *core.Readers, path string) Pidfile {
	f := Pidfile{Path: path}
	f.PID, f.Err = procinfo.ReadPidfile(path)
	if info, err := r.Files.Stat(path); err == nil {
		f.Written = info.ModTime()
	}
	if p, err := procinfo.Identify(f.PID, r.Host.Now); err == nil {
		f.Started = p.Start
	}
	return f
}
