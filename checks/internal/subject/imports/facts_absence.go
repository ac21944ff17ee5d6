package imports

import "selfcheck/checks/internal/reader/dist"

// Absence is what was seen in place of a missing module. Each field is zero
// unless it applies.
type Absence struct {
	// Name is the first part of the dotted name that is missing.
	Name string
	// Parent is the package that lacks it, and Sibling a losing copy of that package that has it.
	Parent, Sibling *Copy
	// ForeignBuild is an extension of that name for another Python.
	ForeignBuild string
	// OldSite is a site directory for another Python version in the same environment.
	OldSite string
	// OffPath is an egg or a site directory that has the module, and is not on the path.
	OffPath string
	// Recorded is a file that an installer wrote and that is gone.
	Recorded *Recorded
	// Stashed is where an interrupted upgrade left the old files.
	Stashed string
	// Stranded is an editable install whose checkout lacks GoneTarget.
	Stranded   *dist.Dist
	GoneTarget string
	// Unmapped is an editable install whose checkout has the module at Source.
	Unmapped *dist.Dist
	Source   string
	// HiddenPth is a .pth file that would lead to the module, had it not the hidden flag of macOS.
	HiddenPth string
	// DeadLine is a .pth line whose directory is gone, and that no install accounts for.
	DeadLine *dist.Line
	// Namesake is a distribution of that name, whose modules have other names.
	Namesake *dist.Dist
	// Creator is a parent that may create the module as it runs.
	Creator string
	// Elsewhere are other interpreters that have the module.
	Elsewhere []Sighting
}

// A Sighting is a module in another interpreter.
type Sighting struct{ Interpreter, Origin string }
