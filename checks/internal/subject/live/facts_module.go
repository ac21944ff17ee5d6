package live

import (
	"time"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
)

// A LoadedModule is what three sources say of one module: a new interpreter,
// the memory of a process, and the dates of files.
type LoadedModule struct {
	Name string
	// Running is shared by all the modules of a process.
	Running *Running
	// Fresh is what a new interpreter would import. It is nil when the process's launch is not known.
	Fresh *imports.Import
	// InMemory is zero when memory could not be read.
	InMemory ImportState
	Dates    FileDates
}

// file returns what the process has loaded or would load or, without memory, what a new interpreter loads. It may be "".
func (m *LoadedModule) file() string {
	if m.Running.Process.Memory == nil {
		if fresh := m.freshCopy(); fresh != nil {
			return fresh.Place()
		}
		return ""
	}
	if held := m.Holding(); held.File != "" && (held.Loaded || held.Findable) {
		return held.File
	}
	if len(m.Dates.Files) > 0 && m.Holding().Loaded {
		return m.Dates.Files[0].Path // of a namespace package
	}
	return ""
}

// freshAnswered reports whether a new interpreter was asked, and gave an answer.
func (m *LoadedModule) freshAnswered() bool { return m.Fresh != nil && m.Fresh.Err == nil }

// freshCopy returns what a new interpreter loads, or nil.
func (m *LoadedModule) freshCopy() *imports.Copy {
	if m.Fresh == nil {
		return nil
	}
	return m.Fresh.Found
}

// freshCopyOf returns what a new interpreter loads for the module or one of its parents, or nil.
func (m *LoadedModule) freshCopyOf(name string) *imports.Copy {
	if m.Fresh == nil {
		return nil
	}
	for _, level := range m.Fresh.Levels {
		if level.Name == name {
			return level.Loads
		}
	}
	return nil
}

// ImportState is what sys.modules and the live sys.path make of a dotted name.
type ImportState struct {
	// Levels has an entry for each of a, a.b and a.b.c.
	Levels []Level
	// StrayMembers are loaded members of a namespace package, from portions that a new interpreter lacks.
	StrayMembers []Member
	// ChangedSite is a site directory on the live path, or a .pth file in one, that has
	// changed since the start. It is looked for only where a Route is read.
	ChangedSite string
	// ReachesFresh reports that the process has the path entry or the finder through which a new
	// interpreter finds the module. It is read only for one that is neither loaded nor has a file.
	ReachesFresh bool
	// FailedSearch is the interpreter that gave no answer about the live path, or nil.
	FailedSearch *interpreter.Interpreter
}

// A Level is one part of a dotted name, as the process has it.
type Level struct {
	Name string
	// Entry is what sys.modules has under the name. It is zero when that is nothing.
	Entry pymem.Module
	// File is what the process has loaded, or would load from its own path, or "".
	File string
	// HasPortions reports, of a name that is not loaded, a namespace package with modules on the live path.
	HasPortions bool
	// Source is read only for an Entry that was not loaded from a file in the ordinary way.
	Source SourceKind
	// Fresh is what a new interpreter loads for the name, or nil. IsFresh reports that File is its file.
	Fresh   *imports.Copy
	IsFresh bool
	// Reinstalled reports that the distribution of Fresh was installed after the start.
	Reinstalled bool
	// Route is read only for a File that is not fresh.
	Route Route
	// FileVersion and FreshVersion are what the two files state. They are read only for an Entry with a version.
	FileVersion, FreshVersion string
}

func (l Level) loaded() bool { return l.Entry.Type != "" }

// freshHasCode reports whether a new interpreter runs a file for the name that is not part of Python.
func (l Level) freshHasCode() bool {
	return l.Fresh != nil && l.Fresh.Origin != "" && !l.Fresh.Standard()
}

// looksImported reports whether the entry is what an import of the name ordinarily leaves.
func (l Level) looksImported() bool {
	if l.Fresh != nil && l.Fresh.Standard() {
		return true
	}
	hasPlace := l.Entry.File != "" || len(l.Entry.Path) > 0
	return l.Entry.IsModule && (hasPlace || !l.freshHasCode())
}

// SourceKind says what a module's source does to its own entry of sys.modules.
type SourceKind int

const (
	// SourceUnknown is for a source that was not looked for, or for which no interpreter could search.
	SourceUnknown SourceKind = iota
	// SourceKeepsEntry is also for a source that is missing or cannot be read.
	SourceKeepsEntry
	// SourceReplacesEntry puts another object in its own place as it loads.
	SourceReplacesEntry
)

// A Member is a loaded submodule of a namespace package.
type Member struct {
	File  string
	Route Route
}

// A Route describes the directory from which a file was imported.
type Route struct {
	// OnLivePath and OnFreshPath say which sys.path has the directory.
	OnLivePath, OnFreshPath bool
	// IsSite reports a site-packages directory.
	IsSite bool
	// AheadOfSites reports that it is on the live path, in front of every site directory.
	AheadOfSites bool
	// AheadOfFreshSite reports that it is on the live path, in front of the site directory of the fresh copy.
	AheadOfFreshSite bool
	// InProject reports, of a directory that is not on the live path, a project around it that has the module.
	InProject bool
	// FreshChanged reports that the fresh copy's file, or a hook, link or directory on the way to it, is newer than the start.
	FreshChanged bool
}

// FileDates holds the dates of a module's files, and of what leads to them.
type FileDates struct {
	// Files are those that are loaded or, without memory, all that may be.
	Files []DatedFile
	// Loader is the oldest process of the lineage that has loaded any of the module, or nil.
	Loader *procinfo.Process

	// The rest is read only without memory, which makes it needless.

	// NewHook is a .pth file that leads to the module, and was written after the interpreter read them all.
	NewHook string
	// SearchedFirst are the directories in which another copy would have won, and that changed after the start.
	SearchedFirst []ChangedDir
	// ListErrs say why Files may lack some.
	ListErrs []error
}

// A DatedFile is one file of code, and when a process can have loaded it.
type DatedFile struct {
	// Module is its name in sys.modules, or "" where it is not known to be loaded.
	Module string
	Path   string
	// Changed is its last change or its install, whichever is later. Err is why it could not be read.
	Changed time.Time
	Err     error
	Window  StartWindow
	// Moves are the changes on the way to it since Window.Likely.
	Moves []Move
	// MovedEarlier reports such a change since Window.Earliest, where that is another time.
	MovedEarlier bool
	// InMemory is read only for a loaded file that may be newer than the process.
	InMemory Comparison
}

// mayBeNewer reports whether the file, which exists, may have changed since it was loaded.
func (f DatedFile) mayBeNewer() bool {
	return f.Err == nil && (isAfter(f.Changed, f.Window.Likely) || isAfter(f.Changed, f.Window.Earliest))
}

// A Comparison is how the code in memory stands to the file that it was loaded from.
type Comparison struct {
	Outcome Outcome
	// Name is the function or the constant that differs.
	Name string
}

// An Outcome is what a Comparison shows.
type Outcome int

const (
	// NotCompared leaves the file to its date.
	NotCompared Outcome = iota
	// Settled is for a file that compiles to the very bytecode that was loaded, and for an extension, which is compared as a library.
	Settled
	// ComparableEqual leaves the top level open, which memory does not keep.
	ComparableEqual
	// ConstantDiffers may also be the work of the program itself.
	ConstantDiffers
	// FunctionDiffers proves that the file is not what was loaded.
	FunctionDiffers
)

// A StartWindow bounds the start of the process that loaded a file.
type StartWindow struct {
	// By is that process, as far as it is known.
	By *procinfo.Process
	// Likely is the time that a change must follow to count. Earliest allows for a master that cannot be seen into.
	Likely, Earliest time.Time
}

// A ChangedDir is a directory whose entries have changed.
type ChangedDir struct {
	Path string
	// OtherSite reports a site directory other than the module's own.
	OtherSite bool
	// Gained reports that a new entry, such as a log, accounts for its last change.
	Gained bool
}
