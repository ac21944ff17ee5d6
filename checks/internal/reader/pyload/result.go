package pyload

// A Result is what one load came to.
type Result struct {
	// Modules are those with a file that began to load, in that order.
	Modules []*LoadedModule
	// Libraries are the native libraries that were mapped at the end, extension modules aside.
	Libraries []Library
	// Variables are the names of those that loading set.
	Variables []string
	// Failure is nil unless an exception ended the load.
	Failure *Failure
	// Finished is false when the child hung, crashed or left. Loading then has the modules that
	// had begun and not ended, the outermost first, and ExitCode and Signal say how a child ended by itself.
	Finished         bool
	Loading          []*LoadedModule
	ExitCode, Signal int
	// Confined reports that the failure, or the early end, may follow from the confinement.
	Confined bool
	// CutShortAt is the line at which a script changes its path, so that its later imports were left out, or 0.
	CutShortAt int
}

// A LoadedModule is a module that began to load from a file.
type LoadedModule struct {
	// Name is empty unless the file's path spells it.
	Name string
	File string
	// Complete reports that it ran to its end.
	Complete bool
}

// A Library is a shared object.
type Library struct {
	// File has no links in it.
	File string
	// Soname is the name by which the loader knows it, or "".
	Soname string
}

// A Failure is the exception that ended a load. Each name is empty unless it was checked.
type Failure struct {
	Kind Kind
	// Type is the exception's class, or else the built-in class that it derives from.
	Type string
	// Chain has the importing files, the outermost first, and then the place that raised.
	Chain []Frame
	// Module is the one that is missing, or that lacks Symbol.
	Module string
	// Symbol is a Python name, a native symbol or a symbol version.
	Symbol string
	// Library is the name of one that is missing.
	Library string
	// Provider is the file that lacks a name or a symbol version, and Needer the native file that could not load.
	Provider, Needer string
}

// A Frame is a line of a file.
type Frame struct {
	File string
	Line int
}

// Kind is what sort of thing went wrong.
type Kind int

const (
	OtherException Kind = iota
	MissingModule
	MissingName
	MissingLibrary
	MissingSymbol
	MissingSymbolVersion
	// BadLibrary is any other refusal of the system's loader, such as that of a file for another machine.
	BadLibrary
	BadSyntax
)
