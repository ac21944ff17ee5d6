package live

import (
	"slices"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/mounts"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/checkout"
)

// HeldCode is what a process holds besides its executable, its libraries and the module that was named.
type HeldCode struct {
	// Modules are the files of the other loaded Python modules.
	Modules FileDates
	// AbsentEntries are on the live path, and have got modules since the interpreter cached them as absent.
	AbsentEntries []AbsentEntry
	// Archives are the jars that a JVM has open.
	Archives []procinfo.Image
	// Package is the code around a Node script, or the rest of a JVM's class path. It is not known which of it is loaded.
	Package FileDates
	// PackageDir is the directory of a Node script's package, or "".
	PackageDir string
	// Reinstalled is the package's node_modules, if an installer has changed it since the start.
	Reinstalled string
	// Mounts are those over any of the process's code.
	Mounts []CodeMount
}

// paths lists the files, those of the language's own code first.
func (h *HeldCode) paths() []string {
	var paths []string
	for _, file := range slices.Concat(h.Modules.Files, h.Package.Files) {
		paths = append(paths, file.Path)
	}
	for _, archive := range h.Archives {
		paths = append(paths, archive.Path)
	}
	return paths
}

// An AbsentEntry is a path entry that the interpreter no longer searches.
type AbsentEntry struct {
	Path string
	// HasNamed reports that the module which was named lies in it, and is not loaded.
	HasNamed bool
}

// A CodeMount is a mount over code.
type CodeMount struct {
	mounts.Mount
	// Successor is how what now has the source's name stands to what is mounted.
	Successor procinfo.ImageState
}

// An Application is the code that a process is there to run, which expectations are about.
type Application struct {
	// Module is its Python module, or "".
	Module string
	// File is as the process names it.
	File string
	// At is its place on the host. It is nil for a file that only a container has.
	At *checkout.Place
	// The rest is read only where a version or a commit is expected. Each may be zero.
	Version string
	Git     *git.Status
	Owner   *dist.Dist
	// BuiltFrom is the commit that is stamped in an executable.
	BuiltFrom string
}

// Expectations are what the application is held against. Each may be zero.
type Expectations struct {
	Place    *checkout.Place
	Version  string
	Revision *checkout.Revision
	// Current is the project around selfcheck's own directory, if it has the application's source.
	Current *checkout.Place
}

// A SourceTree is how a process stands to the tree of --source.
type SourceTree struct {
	Dir string
	// Copy is the place of a copy that the process runs, or "". Equal counts its files that
	// are as in the tree, and Different are the tree's files that it has with other content.
	Copy      string
	Equal     int
	Different []string
	// Loaded counts the Python modules that were loaded from the tree itself.
	Loaded int
	// Dates has the tree's code files, where the process is not known to run a copy or which files it has loaded.
	Dates FileDates
	// Build is the newest compiled file of the process's own, and Unbuilt are the sources that are newer.
	Build   string
	Unbuilt []string
	// BuildOutside reports that Build is not in the tree, which may then be a later checkout of the same code.
	BuildOutside bool
	Errs         []error
}

// related reports whether anything was found to hold against the tree.
func (s *SourceTree) related() bool {
	return s.Equal+len(s.Different)+s.Loaded+len(s.Dates.Files) > 0
}
