package imports

import (
	"slices"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/interpreter"
)

// An Import is all that is known of where one module loads from. When the
// interpreter gave no answer, only the first two fields are set.
type Import struct {
	// Module is the dotted name that was asked for.
	Module string
	*interpreter.Interpreter
	// Levels follows the dotted name as far as it was found.
	Levels []*Level
	// Found is nil when the module is missing, and Absence then says what was seen instead.
	Found   *Copy
	Absence *Absence
	// ModuleVersion is the version of what loads, and "" when nothing states it.
	ModuleVersion string
	// Claimants are the distributions that own a copy or say that they have the module.
	Claimants []*dist.Dist
	// Git is the state of the checkout that the module is source in, or nil.
	Git *git.Status
	// Current is the checkout around the current directory, if it has the module's source.
	Current *CurrentProject
	// Rewriter is a parent that redirects its submodules as it runs, or "".
	Rewriter string
	// Denied names an unreadable place that could change the answer.
	Denied error
	Integrity
}

// A Level is one part of a dotted name.
type Level struct {
	*python.Level
	// Loads is nil for the part that is missing.
	Loads *Copy
	// Losers are the copies that Loads hides, in the order of the search.
	Losers []*Copy
	// Lacks are the modules of the first installed loser that Loads does not have.
	Lacks []string
	HiddenSiblings
}

// CurrentProject is a checkout that the user is in.
type CurrentProject struct {
	// Root is the top of the project, or of the checkout if no project has the module.
	Root checkout.Place
	// Source is the module's directory or file in it.
	Source string
	// Git is read only when the copy that loads is in a checkout too, and may be nil.
	Git *git.Status
	// Venv is its own .venv, if the import does not use that.
	Venv string
}

// Deciding returns the level that settles whose code the module is: the first
// that is not shared between distributions.
func (im *Import) Deciding() *Level {
	for _, level := range im.Levels {
		if level.Loads == nil || level.Loads.Kind != python.Namespace && !level.Shared {
			return level
		}
	}
	return im.Levels[len(im.Levels)-1]
}

func (im *Import) owns(d *dist.Dist) bool {
	return slices.ContainsFunc(im.Levels, func(l *Level) bool {
		return l.Loads != nil && l.Loads.Owner == d || slices.ContainsFunc(l.Losers, func(c *Copy) bool { return c.Owner == d })
	})
}

// repository returns the checkout in which a revision of the module is looked up, or nil.
func (im *Import) repository() *git.Checkout {
	switch {
	case im.Git != nil:
		return im.Git.Checkout
	case im.Current != nil:
		return im.Current.Root.Checkout
	}
	return nil
}

// HiddenSiblings is what stands next to a file that loads, and loses to it.
type HiddenSiblings struct {
	// NewerSource was edited after the extension that hides it was built.
	NewerSource string
	// OtherBuilds are further extensions of the same name.
	OtherBuilds []string
}

// Integrity is how a module stands to the records of its distributions.
type Integrity struct {
	// Altered reports whether the origin differs from its recorded digest.
	Altered bool
	// Unhashed reports an origin that may have been installed, and has no digest to compare.
	Unhashed bool
	// Unreadable is why the origin cannot be read.
	Unreadable error
	// Clashes are the other distributions that record other contents for its files.
	Clashes []Clash
	// GoneInit is a recorded __init__.py whose directory now loads as a namespace package.
	GoneInit *Recorded
	// PossibleOwners lie beside a module that nobody lists, and have lost a part of their own lists.
	PossibleOwners []*dist.Dist
}

// A Clash is two distributions that wrote the same files.
type Clash struct {
	// With is the distribution that does not own the module.
	With *dist.Dist
	// Files are relative to the site directory.
	Files []string
}

// Recorded is a file in a distribution's RECORD.
type Recorded struct {
	Dist *dist.Dist
	// File is absolute.
	File string
}
