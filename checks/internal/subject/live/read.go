package live

import (
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/process"
)

// ReadRunning examines a process. To ask more of its memory, read that first.
func ReadRunning(r *core.Readers, p *process.Process) *Running {
	run := &Running{Process: p, ImagesErr: p.ExeErr}
	run.Lineage, run.MasterKnown = p.Lineage()
	if p.ExeErr != nil {
		return run
	}
	run.Images, run.ImagesErr = p.Images()
	if executable.IsPython(p.Exe) {
		process.ReadMemory(r, p, pymem.Query{})
	}
	if p.Foreign {
		enterRoot(r, run)
		r, p = readersInside(r, run), run.Process
	}
	launched := p.LaunchName()
	script, lost := p.FindScript(launched)
	if run.Elsewhere = run.Container == nil && p.SeesOtherFiles(script); run.Elsewhere {
		return run
	}
	run.Script = Script{Path: script, Lost: lost, Hidden: script == "" && p.TitleHidesScript()}
	if script != "" {
		run.Script.Changed, run.Script.Err = r.Files.Changed(process.ArchiveOrFile(r.Files, script))
	}
	run.Moves = slices.Concat(programMove(r, run, launched), run.directoryMove(), run.scriptMove(), libraryMove(r, run))
	run.readFrameworkVenv()
	return run
}
