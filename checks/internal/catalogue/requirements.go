package catalogue

// What a package needs.
const (
	// *Warning.* An entry point names a module that does not exist.
	// Remedy: Correct the entry point, and install it again.
	EntryPointMissing Code = "entry-point-missing"

	// *Warning.* An extension is older than a C, C++, Cython or Rust source file of its project.
	// Remedy: Build it again.
	ExtensionOutdated Code = "extension-outdated"

	// *Warning.* The distribution, or one that it requires, is not the version in the project's lock file.
	// Remedy: Install from the lock file.
	LockMismatch Code = "lock-mismatch"

	// *Warning.* The `Requires-Python` of the distribution, or of one that it requires, leaves out this Python.
	// Remedy: Use another Python, or another release.
	PythonUnsupported Code = "python-unsupported"

	// *Warning.* A requirement, at any depth, is not installed or has a version that is not allowed.
	// Remedy: Install a version that is.
	RequirementUnmet Code = "requirement-unmet"
)
