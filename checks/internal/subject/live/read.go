package live

import (
	"slices"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
)

// Running is how a process stands to the files that it was started from.
// Nothing in it needs access to memory.
type Running struct {
	*process.Process
	// Lineage is the process and those it was forked from. Without Whole, the first of them is gone.
	Lineage     []*procinfo.Process
	MasterKnown bool
	Images      []procinfo.Image
	// ImagesErr is why the executable and the libraries could not be listed.
	ImagesErr error
	// Elsewhere reports that its paths mean nothing here, so that the rest is not set.
	Elsewhere bool
	Moves     []Move
	// Script is the file that an interpreter was given, or "". With ScriptLost, there is one that cannot be found.
	Script                 string
	ScriptGone, ScriptLost bool
	// ScriptHidden reports a title in place of the arguments that named it.
	ScriptHidden  bool
	ScriptChanged time.Time
	ScriptErr     error
}

// Master is the oldest process known to have held this one's memory.
func (u *Running) Master() *procinfo.Process { return u.Lineage[len(u.Lineage)-1] }

// isAfter allows for a start time that is up to 10 ms early.
func isAfter(changed, start time.Time) bool { return changed.After(start.Add(11 * time.Millisecond)) }

// ReadRunning examines a process. To ask more of its memory, read that first.
func ReadRunning(r *core.Readers, p *process.Process) *Running {
	u := &Running{Process: p, ImagesErr: p.ExeErr}
	u.Lineage, u.MasterKnown = p.Lineage()
	if p.ExeErr != nil {
		return u
	}
	u.Images, u.ImagesErr = p.Images()
	if executable.IsPython(p.Exe) {
		process.ReadMemory(r, p, pymem.Query{})
	}
	launched := p.LaunchName()
	script, lost := p.FindScript(launched)
	if u.Elsewhere = p.SeesOtherFiles(script); u.Elsewhere {
		return u
	}
	u.Script, u.ScriptLost, u.ScriptHidden = script, lost, script == "" && p.TitleHidesScript()
	u.Moves = slices.Concat(programMove(r, u, launched), u.directoryMove(), u.scriptMove(), libraryMove(r, u))
	if u.Script != "" {
		changed, err := r.Files.Changed(process.ArchiveOrFile(r.Files, u.Script))
		u.ScriptGone = files.Absent(err)
		if isAfter(changed, u.Master().Start) {
			u.ScriptChanged = changed
		} else if !u.ScriptGone {
			u.ScriptErr = err
		}
	}
	return u
}
