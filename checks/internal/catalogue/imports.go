package catalogue

// Imports.
const (
	// A directory of that name loads as an empty namespace package.
	// Remedy: Run from elsewhere, or rename it.
	BareDirectory Code = "bare-directory"

	// *Warning.* A checkout hides its own installed copy.
	// Remedy: Install it as editable.
	CheckoutHidesInstall Code = "checkout-hides-install"

	// The same, and the checkout lacks a module of that copy.
	// Remedy: Build in place, or run from elsewhere.
	CheckoutIncomplete Code = "checkout-incomplete"

	// *Unknown.* A parent package redirects its submodules as it runs.
	// Remedy: Check the parent, or ask Python.
	DynamicPackage Code = "dynamic-package"

	// The module exists only as an extension for another Python. It is a warning for an extension within the package.
	// Remedy: Rebuild it with this one.
	ExtensionForOtherPython Code = "extension-for-other-python"

	// An extension hides another build of itself.
	// Remedy: Delete the old build.
	ExtensionHidesBuild Code = "extension-hides-build"

	// *Unknown.* An import hook raised an exception.
	// Remedy: See its error by importing the module.
	FinderFailed Code = "finder-failed"

	// *Warning.* You are in the checkout, and an installed copy loads.
	// Remedy: Install the checkout as editable.
	InstalledCopy Code = "installed-copy"

	// An extension hides a source file that is newer.
	// Remedy: Rebuild or delete the extension.
	LikelyStaleExtension Code = "likely-stale-extension"

	// The interpreter has no such module.
	// Remedy: Install it.
	ModuleMissing Code = "module-missing"

	// The parent package loads from a copy that lacks the module.
	// Remedy: Remove what puts that copy first.
	ParentElsewhere Code = "parent-elsewhere"

	// *Warning.* Several copies are on the path, and none is installed.
	// Remedy: Say which you mean with `--expect`.
	SeveralCopies Code = "several-copies"

	// Another copy hides the installed one.
	// Remedy: Remove what puts it first.
	Shadowed Code = "shadowed"

	// A `.pyc` outlived its source, and loads.
	// Remedy: Delete it.
	SourcelessBytecode Code = "sourceless-bytecode"

	// Python accepts cached bytecode that was compiled from other source.
	// Remedy: Delete it.
	StaleBytecode Code = "stale-bytecode"

	// A file hides a standard module. *Warning* for one that few programs import.
	// Remedy: Rename the file.
	StandardModuleHidden Code = "standard-module-hidden"

	// The module is missing here, and a nearby interpreter has it.
	// Remedy: Use that one, or install it here.
	WrongInterpreter Code = "wrong-interpreter"
)
