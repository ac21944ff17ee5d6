package live

import (
	"fmt"
	"time"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/process"
)

// Running is how a process stands to the files that it was started from.
// Nothing in it needs access to memory.
type Running struct {
	Process *process.Process
	// Lineage is the process and then those it was forked from. It is never empty.
	Lineage []*procinfo.Process
	// MasterKnown is false when the last of Lineage was itself forked, from a process that is gone.
	MasterKnown bool
	// Images are the executable and the libraries, and ImagesErr is why they could not be listed.
	Images    []procinfo.Image
	ImagesErr error
	// Elsewhere reports that its paths mean nothing here, so that the rest is not set.
	Elsewhere bool
	// Moves are those of its program, its directory, its script and a library, in that order.
	Moves  []Move
	Script Script
}

// Master is the oldest process known to have held this one's memory.
func (run *Running) Master() *procinfo.Process { return run.Lineage[len(run.Lineage)-1] }

// A Script is the file that an interpreter was given.
type Script struct {
	// Path is "" when there is none, or when Lost or Hidden says why it is not known.
	Path string
	// Lost reports that the arguments name a script which cannot be found.
	Lost bool
	// Hidden reports a title in place of the arguments that named it.
	Hidden bool
	// Changed is its last change, and Err is why that could not be read.
	Changed time.Time
	Err     error
}

// A Move is a name that leads elsewhere than when the process used it.
type Move struct {
	Name string
	// Link is the link that was changed, and Dir the directory that was renamed.
	// With neither, the file itself has lost the name.
	Link, Dir string
	// Was is empty when only dates show the move, and Now when the name leads nowhere.
	Was, Now string
	// Library reports that Name is that of a shared library.
	Library bool
}

// An Object is a long-lived object, known by its type and address alone.
type Object struct {
	// Name is written MODULE:ATTR.PATH.
	Name string
	pymem.Object
	// Inherited reports that the process has it from the master that it was forked from.
	Inherited bool
}

// At is the address as packs record it.
func (o Object) At() string { return fmt.Sprintf("%#x", o.Address) }

// A Predecessor is what has become of the process that a baseline describes.
type Predecessor struct {
	Alive bool
	// SameMaster reports that it belongs to the same server as the process that is examined.
	SameMaster bool
}

// isAfter allows for a start time that is up to 10 ms early.
func isAfter(changed, start time.Time) bool { return changed.After(start.Add(11 * time.Millisecond)) }
