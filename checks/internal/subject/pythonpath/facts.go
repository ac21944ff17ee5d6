package pythonpath

import (
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
)

// Pollution is a PYTHONPATH and what it does.
type Pollution struct {
	process.Environment
	// Entries are in the order of the variable.
	Entries []PathEntry
	// Clean is the interpreter with only the allowed entries, or nil when there is none to ask.
	Clean *interpreter.Interpreter
	// With and Without are set when a module was named and there is an interpreter.
	Module        string
	With, Without *imports.Import
	// Heirs are the parents that have the same value, the nearest first.
	Heirs []process.Ancestor
}

// A PathEntry is one entry of PYTHONPATH.
type PathEntry struct {
	// Dir is the entry, made absolute.
	Dir string
	// Empty reports an entry that was written as nothing, which is the current directory.
	Empty bool
	// Gone reports that it is known not to exist.
	Gone bool
	// Allowed reports that the question names it as meant.
	Allowed bool
	// Redundant reports whether the interpreter has it on its path anyway.
	Redundant bool
	// ForPython is the other Python version that the entry is for, or "".
	ForPython string
	// Hides are the modules in it that the interpreter has elsewhere.
	Hides []string

	// modules are the first top-level modules in it, unless it is allowed.
	modules []string
}

// Dirs returns the entries, or only those that are not allowed.
func (p *Pollution) Dirs(unwanted bool) []string {
	var dirs []string
	for _, entry := range p.Entries {
		if !unwanted || !entry.Allowed {
			dirs = append(dirs, entry.Dir)
		}
	}
	return dirs
}
