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

	// A function in memory is not the one that its file now compiles to.
	// Remedy: Restart the process that the hint names.
	FunctionDiffers Code = "function-differs"

	// Other bytes have replaced a jar that the process has open.
	// Remedy: Restart the process.
	ArchiveReplaced Code = "archive-replaced"

	// A constant in memory is not the literal that its newer file assigns.
	// Remedy: Restart the process that the hint names.
	LikelyStaleConstant Code = "likely-stale-constant"

	// A code file of its package, its class path or `--source` is newer than the process.
	// Remedy: Restart the process.
	LikelyStaleCode Code = "likely-stale-code"

	// A file or directory that is mounted over its code was replaced on the host, and the mount keeps the old one.
	// Remedy: Restart the container, and mount the directory above.
	MountReplaced Code = "mount-replaced"

	// The interpreter cached a path entry as absent, and does not see the modules that it has now.
	// Remedy: Call `importlib.invalidate_caches()` in the process, or restart it.
	PathCachedAbsent Code = "path-cached-absent"

	// *Unknown.* A loaded file was written again. Its functions and constants are as in memory, which cannot show the rest.
	// Remedy: Restart the process, unless the content is known to be the same.
	TopLevelUnverified Code = "top-level-unverified"

	// Other bytes have replaced a mapped library.
	// Remedy: Restart the process.
	LibraryReplaced Code = "library-replaced"

	// A link on the way to its script or directory is newer than the process.
	// Remedy: Restart the process.
	LikelyLinkMoved Code = "likely-link-moved"

	// A mapped library or an open jar was written in place.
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
