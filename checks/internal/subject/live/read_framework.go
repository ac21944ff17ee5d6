package live

import (
	"path/filepath"

	"selfcheck/checks/internal/reader/python"
)

// readFrameworkVenv finds the venv of a framework Python on macOS. That starts
// again under another name, and notes the first with its directory resolved.
func (run *Running) readFrameworkVenv() {
	p := run.Process
	launcher := p.Env["__PYVENV_LAUNCHER__"]
	if !filepath.IsAbs(launcher) || !run.runsPython() {
		return
	}
	if venv := python.VenvOf(p.Files, launcher); venv != nil {
		run.ResolvedVenv = venv.Root
		if len(run.Moves) == 0 {
			run.Moves = moveSince(p, venv.Root, run.Master().Start)
		}
	}
}
