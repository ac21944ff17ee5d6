package install

import (
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
)

// A Distribution is the install that a name stands for in one interpreter.
type Distribution struct {
	// Name is the distribution or import name that was asked for.
	Name string
	// Interpreter is the one that was asked. When it has an Err, all that follows is zero.
	Interpreter *interpreter.Interpreter
	// Dist is nil when nothing of that name is installed.
	Dist *dist.Dist
	// Namesakes are further installs of the same distribution, later on the path.
	Namesakes []*dist.Dist
	// Sharers are the distributions that an import name could stand for, when nothing decides between them.
	Sharers []string
	// Current is the project that the user is in, if it is this one.
	Current *project.Python
	// MayHaveMovedTo is set instead in another worktree than the recorded one, when one of these directories may hold it.
	MayHaveMovedTo []string
	// Import is set when the name alone leads to no single distribution.
	Import *imports.Import
	// Denied names an unreadable place that may hold the install, when none was found.
	Denied error
	// Local is the project of that name around the user, or in the same workspace, when none was found.
	Local *project.Python
	// NoPackage reports that Local is an application, which its manager never installs.
	NoPackage bool
}

// isAbsent reports whether it is certain that nothing of the name is installed.
func (d *Distribution) isAbsent() bool {
	nothingFound := d.Dist == nil && len(d.Sharers) == 0
	return nothingFound && d.Interpreter.Err == nil && d.Denied == nil
}

// isApplication reports whether the name is that of a project which is not installed because it is no package.
func (d *Distribution) isApplication() bool { return d.isAbsent() && d.NoPackage }

// An UnfoundEntry is an entry point, and the search that did not find its module.
type UnfoundEntry struct {
	dist.Entry
	Import *imports.Import
}

// An Editable is the three things that must agree on one checkout: the
// record, the hook and the imports.
type Editable struct {
	// Install has a Dist of the kind dist.Editable.
	Install *Distribution
	// Recorded is the checkout that the installer noted.
	Recorded checkout.Place
	// Git and Project describe it. Both are nil when it is gone, and Git when it is in no repository.
	Git     *git.Status
	Project *project.Python
	// Enclosing are other checkouts of the project that the recorded one lies
	// in, as an unpacked release in dist/ does.
	Enclosing []string
	// OwnVenv is the .venv of the current project, if the install is in another.
	OwnVenv string
	// GoneTarget is a place that the install needs and that no longer exists.
	GoneTarget string
	// Denied names such a place, or a hook's file, that may not be read.
	Denied error
	// Hooked reports whether anything at all leads from the environment to a checkout.
	Hooked bool
	// Astray are the hooks that lead out of the recorded checkout.
	Astray []StrayHook
	// Imports holds one import for each top-level package.
	Imports []PackageImport
	// Unreached are source modules that a frozen map or link tree does not have.
	Unreached []string
}

// A StrayHook is a hook and where it leads.
type StrayHook struct {
	dist.Hook
	// Target is one place that it leads to.
	Target checkout.Place
}

// A PackageImport is the import of one of a project's packages.
type PackageImport struct {
	// Import is never nil. It is made without the working directory and PYTHONPATH where those would hide a broken hook.
	Import *imports.Import
	// InCheckout reports whether what loads lies in the recorded checkout.
	InCheckout bool
	// Bypassed is the package's source when something else in the checkout loads in its place.
	Bypassed string
}

// loadsSource reports whether an edit to the package in the checkout takes effect.
func (p PackageImport) loadsSource() bool { return p.InCheckout && p.Bypassed == "" }

// A recordedSource is how the directory that an installer noted stands to the project that the user is in.
type recordedSource struct {
	// exists reports whether it is still a directory.
	exists bool
	// inOtherCheckout reports that it does, and lies in another worktree or clone than the current project.
	inOtherCheckout bool
}

// A Source is the tree that an install should equal.
type Source struct {
	checkout.Place
	// Gone reports that the directory no longer exists, or is what a removed worktree left behind.
	Gone bool
	// Denied is set when the tree may not be read, and then nothing more is known of it.
	Denied error
	// Project is nil when the directory is missing or denied, and Git also when it is in no repository.
	Project *project.Python
	Git     *git.Status
	// Packages maps each installed package to its place in the source, if it has one.
	Packages map[string]string
	// Shipped are the packages that a build of the source would have now, as far as its settings say.
	Shipped []string
	// Identity is empty when IdentityErr says why, or when the source has none of the packages.
	Identity    string
	IdentityErr error
}

// Repository returns the source's checkout, and nil where there is none or no source.
func (s *Source) Repository() *git.Checkout {
	if s == nil {
		return nil
	}
	return s.Checkout
}

// An Audit is how the files of a distribution's packages stand to its RECORD.
// Paths are slashed and start at the site directory.
type Audit struct {
	// Checked counts the recorded files.
	Checked int
	// Altered and Missing are among them. Unowned lie in the packages, and no distribution lists them.
	Altered, Missing, Unowned []string
	// Problems holds an error for each file or directory that could not be read.
	Problems []error
}

// A Stamp is a file in which an installer noted which source it installed.
type Stamp struct {
	// File is its path.
	File string
	// Identities is empty for a stamp that holds a constant name.
	Identities []string
	// Err is why it could not be read or understood.
	Err error
}
