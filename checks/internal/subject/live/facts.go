package live

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/mounts"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// Running is how a process stands to the files that it was started from.
// Nothing in it needs access to memory.
type Running struct {
	// ResolvedVenv is its venv, where only that is known and not the name that led there.
	ResolvedVenv string
	Process      *process.Process
	// Lineage is the process and then those it was forked from. It is never empty.
	Lineage []*procinfo.Process
	// MasterKnown is false when the last of Lineage was itself forked, from a process that is gone.
	MasterKnown bool
	// Images are the executable and the libraries, and ImagesErr is why they could not be listed.
	Images    []procinfo.Image
	ImagesErr error
	// Container is set for a process with its own mounts or root. Process then has that view, and its paths.
	Container *Container
	// Elsewhere reports that its paths mean nothing here and its root cannot be entered, so that the rest is not set.
	Elsewhere bool
	// Moves are those of its program, its directory, its script and a library, in that order.
	Moves  []Move
	Script Script
}

// Master is the oldest process known to have held this one's memory.
func (run *Running) Master() *procinfo.Process { return run.Lineage[len(run.Lineage)-1] }

// A Container is the file system of a process that does not share selfcheck's.
type Container struct {
	// Root is what /proc puts in front of the process's own paths.
	Root   string
	Mounts mounts.Table
}

func (run *Running) runsPython() bool {
	return run.Process.Memory != nil || executable.IsPython(run.Process.Exe)
}

func (run *Running) runsNode() bool { return words.In(run.programName(), "node nodejs bun deno") }

func (run *Running) runsJVM() bool { return words.In(run.programName(), "java javaw jsvc") }

func (run *Running) programName() string {
	return strings.TrimRight(strings.TrimSuffix(filepath.Base(run.Process.Exe), ".exe"), "0123456789.-")
}

// mapsPython reports whether a program embeds Python as a library.
func (run *Running) mapsPython() bool {
	return slices.ContainsFunc(run.Images, func(i procinfo.Image) bool { return strings.HasPrefix(filepath.Base(i.Path), "libpython3") })
}

// ownFiles returns the script, if there is one, and the executable.
func (run *Running) ownFiles() []string {
	if run.Script.Path == "" {
		return []string{run.Process.Exe}
	}
	return []string{run.Script.Path, run.Process.Exe}
}

// ownScript returns a Python's script, or "" if that only starts a tool such as gunicorn.
func (run *Running) ownScript() string {
	if run.isLauncher(run.Script.Path) {
		return ""
	}
	return run.Script.Path
}

func (run *Running) isLauncher(file string) bool {
	isEntryPoint := words.In(filepath.Base(filepath.Dir(file)), "bin Scripts") && filepath.Ext(file) != ".py"
	return isEntryPoint || dist.InSite(file) || run.isStandard(file)
}

// isStandard reports whether memory shows that a file is part of Python.
func (run *Running) isStandard(file string) bool {
	if run.Process.Memory == nil {
		return false
	}
	landmark := run.Process.Memory.Modules["os"].File
	return landmark != "" && files.Within(file, filepath.Dir(landmark)) && !dist.InSite(file)
}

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
	// Compared reports that what the process holds of it is judged by content, which makes its date needless.
	Compared bool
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

// startError allows for a start time that is up to 10 ms early.
const startError = 11 * time.Millisecond

func isAfter(changed, start time.Time) bool { return changed.After(start.Add(startError)) }
