package catalogue

// What a launch runs on.
const (
	// *Unknown.* `--load` was given for code that neither Python nor Node runs directly.
	// Remedy: Check it without `--load`.
	LoadUnsupported Code = "load-unsupported"

	// `node` is given an option that it rejects, such as the `-y` of `npx`.
	// Remedy: Make `npx` the command, or remove the option.
	NodeOptionRejected Code = "node-option-rejected"

	// *Warning.* The Node that would run a package is outside the package's `engines`.
	// Remedy: Name a fitting `node` by its full path, or put it first on the launch's PATH.
	NodeOutsideEngines Code = "node-outside-engines"
)
