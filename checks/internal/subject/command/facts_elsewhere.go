package command

import "selfcheck/checks/internal/reader/executable"

// An OffPathCopy is a copy of a command that PATH does not reach. It is never run.
type OffPathCopy struct {
	// Program is the shim, the link or the build that PATH would have to reach.
	Program *executable.Program
	// Built reports that it is the checkout's own build.
	Built bool
	// Version is what its package or its version manager states, or "".
	Version string
}
