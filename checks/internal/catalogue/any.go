package catalogue

// Any assertion.
const (
	// *Unknown.* selfcheck found a program by itself, and git tracks it or another user owns it.
	// Remedy: If you trust it, name it with the flag in the hint.
	ConsentNeeded Code = "consent-needed"

	// *Unknown.* git is missing, fails, lacks `/dev/null`, or distrusts the repository's owner.
	// Remedy: Make `git status` work there.
	GitUnavailable Code = "git-unavailable"

	// *Unknown.* A fault in selfcheck.
	// Remedy: Report the pack.
	InternalError Code = "internal-error"

	// *Unknown.* There is no source, record or baseline to hold the subject against.
	// Remedy: Supply it with the flag in the hint.
	NothingToCompare Code = "nothing-to-compare"

	// *Unknown.* The code is started through something that selfcheck does not follow, or through a program that is
	// handed another command.
	// Remedy: Check the module or command behind it. If the program is the server, name it with `--expect`.
	OpaqueLauncher Code = "opaque-launcher"

	// *Unknown.* A file, tree or output exceeds a [limit](confinement.md#limits).
	// Remedy: Name the right file, or a smaller part.
	OverLimit Code = "over-limit"

	// *Unknown.* A file, directory or process may not be read.
	// Remedy: Run as its owner, or with sudo.
	PermissionDenied Code = "permission-denied"

	// A profile names a path that does not exist.
	// Remedy: Create it, or correct the profile.
	ProfilePathMissing Code = "profile-path-missing"

	// *Unknown.* The check, git, or Python's start-up outlasted `--timeout`.
	// Remedy: Allow longer, or find what hangs.
	TimedOut Code = "timed-out"

	// *Unknown.* A file is malformed, is no regular file, or lies behind a link loop.
	// Remedy: Repair or remove it.
	Unreadable Code = "unreadable"
)
