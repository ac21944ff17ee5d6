package phrase

import (
	"runtime"

	"selfcheck/report"
)

// WithSudo ends a hint to run selfcheck again with more rights. The user's shell
// finds the program, since sudo's own PATH lacks places such as ~/.local/bin.
func WithSudo() report.Message {
	if runtime.GOOS == "windows" {
		return report.Say("as an administrator")
	}
	return report.Say(`with sudo "$(command -v selfcheck)" ...`)
}
