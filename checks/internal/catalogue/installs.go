package catalogue

// Installs.
const (
	// Two distributions installed the same files, with different contents.
	// Remedy: Uninstall both, and install one.
	DistributionConflict Code = "distribution-conflict"

	// Nothing of that name is installed.
	// Remedy: Install it, or pass `--python`.
	DistributionMissing Code = "distribution-missing"

	// An editable install leads to a place that is gone.
	// Remedy: Install it from where the checkout is now.
	EditableTargetGone Code = "editable-target-gone"

	// The install's fixed list of files does not lead to a source module.
	// Remedy: Reinstall it.
	EditableUnreached Code = "editable-unreached"

	// The `.pth` line or finder leads elsewhere than the record says.
	// Remedy: Reinstall it.
	HookMismatch Code = "hook-mismatch"

	// No `.pth` or `.start` line leads to the recorded checkout.
	// Remedy: Reinstall it.
	HookMissing Code = "hook-missing"

	// pip moved the old files aside, and never finished.
	// Remedy: Delete the `~` names, and install it.
	InterruptedUpgrade Code = "interrupted-upgrade"

	// *Unknown.* `RECORD`, `direct_url.json` or another metadata file cannot be understood, or the `RECORD` that may list the module is plainly incomplete or gone.
	// Remedy: Reinstall it.
	MetadataDamaged Code = "metadata-damaged"

	// `pyproject.toml` declares a dependency or script that the install lacks.
	// Remedy: Install it again.
	MetadataStale Code = "metadata-stale"

	// It is installed as a copy.
	// Remedy: Install it with `-e`.
	NotEditable Code = "not-editable"

	// Files differ from the installer's list (`RECORD`, `conda-meta` or dpkg's sums), are missing, or belong to
	// nobody. *Warning* for a system or conda package whose manager's hashes cannot be read, or that only has extra
	// files.
	// Remedy: Reinstall it.
	RecordMismatch Code = "record-mismatch"

	// It is recorded as installed, and its files are gone.
	// Remedy: Reinstall it.
	RecordedFilesGone Code = "recorded-files-gone"

	// The directory that it was installed from is gone.
	// Remedy: Pass `--source`, and install from there.
	SourceGone Code = "source-gone"

	// A copy, or a runner's cached build, differs from its source.
	// Remedy: Copy or build it again.
	StaleCopy Code = "stale-copy"

	// *Warning.* A stamp holds a constant name, so it can never go stale.
	// Remedy: Have the installer record an identity.
	StampConstant Code = "stamp-constant"

	// A stamp's identity is not the source's.
	// Remedy: Run its installer again.
	StampMismatch Code = "stamp-mismatch"

	// Two metadata directories disagree on the version. *Warning* when they lie in different directories.
	// Remedy: Remove the leftover.
	VersionConflict Code = "version-conflict"
)
