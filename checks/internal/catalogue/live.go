package catalogue

// What a process holds.
const (
	// The value to fingerprint is absent or empty.
	// Remedy: Check the pointer.
	FingerprintMissing Code = "fingerprint-missing"

	// The value is as in the baseline.
	// Remedy: Let the process write it again, or relaunch.
	FingerprintUnchanged Code = "fingerprint-unchanged"

	// *Unknown.* A file changed before the fork, and perhaps after the master loaded it.
	// Remedy: Allow memory access, or restart the master.
	ForkAgeUnknown Code = "fork-age-unknown"

	// Other bytes have replaced a mapped library.
	// Remedy: Restart the process.
	LibraryReplaced Code = "library-replaced"

	// A link on the way to its script or directory is newer than the process.
	// Remedy: Restart the process.
	LikelyLinkMoved Code = "likely-link-moved"

	// A mapped library was written in place.
	// Remedy: Restart the process.
	LikelyOverwritten Code = "likely-overwritten"

	// The object has the address that it had in the baseline.
	// Remedy: Make the refresh rebuild it, or relaunch.
	LikelySameObject Code = "likely-same-object"

	// A file of the module is newer than the process, or than its master.
	// Remedy: Restart the process that the hint names.
	LikelyStaleModule Code = "likely-stale-module"

	// A `.pth` file, a site directory or a directory's name on the way to its code is newer than the process.
	// Remedy: Restart the process that the hint names.
	LikelyStalePath Code = "likely-stale-path"

	// The script is newer than the process.
	// Remedy: Restart the process.
	LikelyStaleScript Code = "likely-stale-script"

	// Its launch name, its `PWD` or a library's name passes through a link that now leads elsewhere.
	// Remedy: Restart the process.
	LinkMoved Code = "link-moved"

	// A new interpreter loads the module from another place.
	// Remedy: Restart the process.
	LiveOriginDiffers Code = "live-origin-differs"

	// The loaded `__version__` is not the one on disk.
	// Remedy: Restart the process.
	LiveVersionDiffers Code = "live-version-differs"

	// Its executable, a library, its script or a loaded module was deleted.
	// Remedy: Restart the process.
	LoadedFileGone Code = "loaded-file-gone"

	// The module was installed after the interpreter set its path.
	// Remedy: Restart the process, or its master.
	NotOnLivePath Code = "not-on-live-path"

	// The object's module is not loaded. After a refresh, the object is `None`. *Unknown* when an attribute is not
	// stored.
	// Remedy: Name the attribute that stores it.
	ObjectMissing Code = "object-missing"

	// The baseline's process still runs beside the new one.
	// Remedy: Stop it.
	OldProcessAlive Code = "old-process-alive"

	// `sys.modules` holds a stand-in for the module.
	// Remedy: Fix the import, and restart.
	PlaceholderModule Code = "placeholder-module"

	// Other bytes have replaced the executable.
	// Remedy: Restart the process.
	ProgramReplaced Code = "program-replaced"

	// *Unknown.* A mapped file was replaced, and the old bytes cannot be read.
	// Remedy: Restart, or check with sudo.
	ReplacementUnverified Code = "replacement-unverified"
)
