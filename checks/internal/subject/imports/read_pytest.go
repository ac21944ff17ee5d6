package imports

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/interpreter"
)

// readDissent returns the first test directory that gets another copy than im, or nil. tests may be nil.
func readDissent(r *core.Readers, im *Import, tests *interpreter.Tests) *Dissent {
	if tests == nil || im.Err != nil {
		return nil
	}
	for _, view := range tests.Others {
		launch := im.Launch
		launch.Added = view.Added
		if other := Read(r, launch, im.Module); other.Err == nil && realPlace(other.Found) != realPlace(im.Found) {
			return &Dissent{Test: view.At, Loads: other.Found}
		}
	}
	return nil
}

func realPlace(c *Copy) string {
	if c == nil {
		return ""
	}
	return c.At.Real
}
