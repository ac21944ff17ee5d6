package catalogue

// Stated expectations.
const (
	// The code is at, or was built from, another commit.
	// Remedy: Check it out, rebuild or reinstall.
	CommitMismatch Code = "commit-mismatch"

	// *Unknown.* The code names no commit, or the revision cannot be resolved.
	// Remedy: Give a hash, or compare content with `fresh`.
	CommitUnknown Code = "commit-unknown"

	// The code comes from another checkout than the intended one.
	// Remedy: Install the intended checkout as editable.
	AnotherCheckout Code = "other-checkout"

	// The code comes from another worktree of the same repository.
	// Remedy: Install or build in this worktree.
	OtherWorktree Code = "other-worktree"

	// The code is not at `--expect`, or a skill is not in its own directory.
	// Remedy: Put the expected copy first, or correct the flag.
	UnexpectedOrigin Code = "unexpected-origin"

	// The command is not the file of `--expect`.
	// Remedy: Reorder PATH, or move the link.
	UnexpectedProgram Code = "unexpected-program"

	// The version is not that of `--expect-version`.
	// Remedy: Install that version.
	VersionMismatch Code = "version-mismatch"

	// *Warning*, or *unknown* when a version is expected. Nothing states one, or the directory selects a program
	// that its version manager has not installed.
	// Remedy: Pass `--version-arg`, or check the place.
	VersionUnknown Code = "version-unknown"
)
