package requirements

import (
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/lockfile"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/checks/internal/subject/interpreter"
)

// A Closure is a distribution and all that it requires, at any depth, in one interpreter.
type Closure struct {
	Interpreter *interpreter.Interpreter
	// Environment has the interpreter's values for markers.
	Environment version.Environment
	// Releases are the installed ones, the subject first and then by depth.
	Releases []*dist.Release
	// Needs are the requirements whose markers hold, in the same order.
	Needs []Need
	// Undecided names the requirements whose marker or specifier could not be evaluated.
	Undecided []string
	// Lock is that of the current project, or nil.
	Lock *lockfile.Lock
}

// A Need is what one release requires, and what is there.
type Need struct {
	// Requirement has no name when it is the release's Requires-Python.
	dist.Requirement
	By *dist.Release
	// Installed is the version that is there, and "" when there is none.
	Installed string
	Met       bool
	// BySystem reports that it is unmet among packages of conda or of the system, which have their own lists.
	BySystem bool
	// Local is the checkout that an unmet one comes from, or "". A registry may have a stranger's package of that name.
	Local string
}

func (n Need) isPython() bool { return n.Name == "" }

// Extensions are the compiled modules of a package.
type Extensions struct {
	Interpreter *interpreter.Interpreter
	// Dist installed them, and may be nil. Project is the directory that they are built from, or "".
	Dist    *dist.Dist
	Project string
	// Foreign are those with no build that the interpreter loads, and no source in their place.
	Foreign []string
	// Built are those that it loads, and Sources what they may be made of. Both are read only where there is a Project.
	Built, Sources []DatedFile
	// Err is why the sources could not be listed.
	Err error
}

// A DatedFile is a file and when it was last written.
type DatedFile struct {
	Path    string
	Written time.Time
}
