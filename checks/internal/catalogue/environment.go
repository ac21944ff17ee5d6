package catalogue

// The environment and the shell.
const (
	// The module is installed in a place that is not on the import path, such as an egg that lost its line in `easy-install.pth`.
	// Remedy: Put that place on the path, or install it for this Python.
	InstalledOffPath Code = "installed-off-path"

	// *Warning.* An environment is active, but PATH leads to another Python first.
	// Remedy: Activate the environment again, after whatever changes PATH.
	OtherPythonFirst Code = "other-python-first"
)
