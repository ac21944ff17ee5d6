package catalogue

// Services.
const (
	// *Warning.* The manager ignores a line of the definition, or a part of one.
	// Remedy: Correct the named line.
	LineIgnored Code = "line-ignored"

	// No unit, launchd job or supervisord program has that name.
	// Remedy: Check the name, or pass `--config`.
	ServiceMissing Code = "service-missing"

	// The unit is masked, or its manager refuses the definition.
	// Remedy: Follow the hint.
	ServiceNotLoaded Code = "service-not-loaded"

	// *Warning.* The service starts another version than the shell's command of the same name.
	// Remedy: Point the definition at the intended install.
	ServiceOtherVersion Code = "service-other-version"

	// *Warning.* The account that the service is to run as is not known here.
	// Remedy: Create it, or correct its name.
	ServiceUserUnknown Code = "service-user-unknown"

	// *Warning.* The definition has a redirection, `&&` or a `$NAME` that its manager passes on as it is.
	// Remedy: Write the value in full, or use `/bin/sh -c`.
	ShellSyntax Code = "shell-syntax"
)
