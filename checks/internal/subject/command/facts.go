package command

import (
	"errors"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/subject/checkout"
)

// A Command is what a name runs under one launcher's PATH.
type Command struct {
	*executable.Command
	// Program is what runs in the end, or nil.
	Program *executable.Program
	// Identity is what the files of Program say of it, and zero without one.
	executable.Identity
	// Cargo is the record of a program that cargo installed, or nil.
	Cargo *executable.CargoInstall
	// InShell is where selfcheck's own PATH has the name, if the launcher's PATH does not.
	InShell *executable.Program
}

// A ShellAnswer is what the user's shell said of a command.
type ShellAnswer struct {
	executable.ShellView
	// Understood reports whether the text is a shell's answer about this very name.
	Understood bool
	// IsFirstHit reports whether the shell's target is the file that PATH has first.
	IsFirstHit bool
}

// A Version is what a program is known to be.
type Version struct {
	executable.Version
	// From is where the version was read, or sought.
	From VersionSource
	// Err says why Token is empty.
	Err error
}

// VersionSource is where a version or a commit was read, in the words of the pack.
type VersionSource string

// The places where a version or a commit is read.
const (
	FromCall     VersionSource = "the version call"
	FromPackage  VersionSource = "package metadata"
	FromLinker   VersionSource = "-ldflags"
	FromGoModule VersionSource = "Go build info"
	FromGoStamp  VersionSource = "Go's stamp"
	FromCargo    VersionSource = "Cargo's install record"
	FromTag      VersionSource = "the tag of that version"
)

// ErrNotAsked is why there is no version under --no-exec.
var ErrNotAsked = errors.New("the program was not run")

// A LaterCopy is another copy of a command, later on PATH.
type LaterCopy struct {
	// Program is what that copy runs in the end.
	Program *executable.Program
	// Version has no token if the copy gave none, or was not to be trusted with a call.
	Version Version
}

// A Build is how a command stands to a source tree.
type Build struct {
	// Source is the tree that was named or implied, or its submodule in which the program lies.
	Source checkout.Place
	// Git is nil for a source that is not a checkout.
	Git *git.Status
	// Code is the program, its twin, the crate that cargo installed, or the checkout that an editable console script runs.
	Code checkout.Place
	// Twin is the source's own build that has the bytes of an outside install, or nil.
	Twin *executable.Program
	// Inside reports whether that lies in the source's checkout.
	Inside bool
	// Commit is the one that the program names, or "". CommitFrom says where it does.
	Commit     string
	CommitFrom VersionSource
	// Dirty reports that the program says that it was built with uncommitted changes.
	Dirty bool
	// Newer are the source files that changed after the program was built.
	Newer []string
	// Err is why the commit or the files could not be examined.
	Err error
}
