package catalogue

// MCP servers, and what services share with them.
const (
	// *Unknown.* A client's config or a service's definition does not parse. *Warning* when another one answers.
	// Remedy: Correct the named line.
	ConfigUnparsable Code = "config-unparsable"

	// *Unknown.* The server runs in a container, or the service under another root directory.
	// Remedy: Run selfcheck inside it.
	ContainerServer Code = "container"

	// *Warning.* The client ignores `cwd`, and that changes which code starts.
	// Remedy: Use absolute paths.
	CwdIgnored Code = "cwd-ignored"

	// The directory, project or local package of an entry or a service does not exist.
	// Remedy: Correct the path.
	DirectoryMissing Code = "directory-missing"

	// *Warning.* An env file or file reference cannot be read. Fails where that stops the launch.
	// Remedy: Create it, or take it out.
	EnvFileMissing Code = "env-file-missing"

	// *Warning.* The entry or service pins no version, so the cached copy may not be the next one.
	// Remedy: Name a version or a commit.
	FloatingVersion Code = "floating-version"

	// *Warning.* The entry or service holds a secret in plain text.
	// Remedy: Keep the file private, or use a reference.
	HardcodedSecret Code = "hardcoded-secret"

	// The client passes a reference on unexpanded. *Warning* where that is not verified.
	// Remedy: Use the client's own syntax.
	LiteralReference Code = "literal-reference"

	// *Unknown.* The runner has yet to download, build or sync the code.
	// Remedy: Start the server or service once.
	NotFetched Code = "not-fetched"

	// *Unknown.* The entry is a URL.
	// Remedy: Run selfcheck on that server.
	RemoteServer Code = "remote-server"

	// The script of an entry or a service does not exist.
	// Remedy: Build it, or give its absolute path.
	ScriptMissing Code = "script-missing"

	// The entry, or a setting, switches the server off. For a launchd job, which launchctl can enable all the same, it is a warning.
	// Remedy: Enable it.
	ServerDisabled Code = "server-disabled"

	// No config defines that name.
	// Remedy: Check the name, or pass `--config`.
	ServerMissing Code = "server-missing"

	// The client rejects the file or entry, or never reads it. *Unknown* while the project awaits trust.
	// Remedy: Follow the hint.
	ServerNotLoaded Code = "server-not-loaded"

	// *Warning.* A GUI client's bare command is found only on the shell's PATH.
	// Remedy: Use absolute paths.
	ShellPathOnly Code = "shell-path-only"

	// *Warning.* A referenced variable is not set. Fails with `--client-pid`. *Unknown* in supervisord's config.
	// Remedy: Set it where the client starts, or as supervisord has it.
	UnsetReference Code = "unset-reference"

	// *Warning.* The client does not let an entry set that variable.
	// Remedy: Start the server through `env`.
	VariableIgnored Code = "variable-ignored"
)
