package checks

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// loadFlag runs the inspected code, so no profile may set it. Read it with settings.typed.
var loadFlag = switchFlag{Name: "load", Usage: "really load the code, in a confined child, and judge all that arrives"}

func (s settings) rejectLoadWith(processes process.Selection) error {
	if !s.typed(loadFlag) || !processes.Any() {
		return nil
	}
	return core.Usage(report.Say("--load has no meaning with a process, which has loaded its code already"),
		report.Say("leave it out, or name an interpreter with --python in place of the process"))
}
