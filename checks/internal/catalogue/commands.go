package catalogue

// Commands.
const (
	// No such command is on that PATH, or in that package.
	// Remedy: Install it, or give its absolute path.
	CommandMissing Code = "command-missing"

	// A dead or looping link stands in front.
	// Remedy: Point it at the build, or delete it.
	DeadLink Code = "dead-link"

	// The script's interpreter cannot be run.
	// Remedy: Reinstall it, or save it with LF line ends.
	DeadShebang Code = "dead-shebang"

	// *Warning.* It was built with uncommitted changes, and the checkout is now clean.
	// Remedy: Rebuild it.
	DirtyBuild Code = "dirty-build"

	// The loader does not find, or cannot load, a library that the command needs.
	// Remedy: Install the library, or rebuild the command.
	LibraryMissing Code = "library-missing"

	// A source file is newer than the build. *Warning* for an MCP server, and for a process whose build lies outside --source.
	// Remedy: Rebuild it.
	LikelyStaleBuild Code = "likely-stale-build"

	// *Warning.* A newer copy comes later on PATH.
	// Remedy: Remove the old one, or reorder PATH.
	NewerCopyLater Code = "newer-copy-later"

	// The file has no execute permission.
	// Remedy: `chmod +x` it.
	NotExecutable Code = "not-executable"

	// The command lies outside the source. *Warning* when it names the right commit, or the source was only
	// inferred.
	// Remedy: Put the checkout's build first on PATH.
	OutsideInstall Code = "outside-install"

	// PATH has a literal `~`, which bash expands and programs do not.
	// Remedy: Write `$HOME`.
	PathDisagrees Code = "path-disagrees"

	// An alias, function, builtin or hashed path leads elsewhere than PATH.
	// Remedy: `unalias`, `unset -f` or `hash -r`.
	ShellOverride Code = "shell-override"

	// The version that a version manager selects lacks the command.
	// Remedy: Select a version that has it.
	ShimWithoutTarget Code = "shim-without-target"

	// The command needs a symbol, or a symbol version, that its libraries lack.
	// Remedy: Remove what puts an older library first, or rebuild the command.
	SymbolMissing Code = "symbol-missing"
)
