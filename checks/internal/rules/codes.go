package rules

// A code names a kind of anomaly. Programs depend on these: add one freely, but
// never rename or remove one. A failure that rests on a timestamp or an address
// alone starts with "likely-". A test keeps docs/anomalies.md equal to this list.
type code string

// Any assertion.
const (
	consentNeeded      code = "consent-needed"
	gitUnavailable     code = "git-unavailable"
	internalError      code = "internal-error"
	nothingToCompare   code = "nothing-to-compare"
	opaqueLauncher     code = "opaque-launcher"
	overLimit          code = "over-limit"
	permissionDenied   code = "permission-denied"
	profilePathMissing code = "profile-path-missing"
	timedOut           code = "timed-out"
	unreadable         code = "unreadable"
)

// Stated expectations.
const (
	anotherCheckout   code = "other-checkout"
	commitMismatch    code = "commit-mismatch"
	commitUnknown     code = "commit-unknown"
	otherWorktree     code = "other-worktree"
	unexpectedOrigin  code = "unexpected-origin"
	unexpectedProgram code = "unexpected-program"
	versionMismatch   code = "version-mismatch"
	versionUnknown    code = "version-unknown"
)

// The interpreter.
const (
	badPythonHome      code = "bad-pythonhome"
	hookNotRun         code = "hook-not-run"
	interpreterMissing code = "interpreter-missing"
	poetryEnvironment  code = "poetry-environment"
	probeFailed        code = "probe-failed"
	pythonTooOld       code = "python-too-old"
	venvBaseChanged    code = "venv-base-changed"
	venvBaseGone       code = "venv-base-gone"
)

// Imports.
const (
	bareDirectory           code = "bare-directory"
	checkoutHidesInstall    code = "checkout-hides-install"
	checkoutIncomplete      code = "checkout-incomplete"
	dynamicPackage          code = "dynamic-package"
	extensionForOtherPython code = "extension-for-other-python"
	extensionHidesBuild     code = "extension-hides-build"
	finderFailed            code = "finder-failed"
	installedCopy           code = "installed-copy"
	likelyStaleExtension    code = "likely-stale-extension"
	moduleMissing           code = "module-missing"
	parentElsewhere         code = "parent-elsewhere"
	severalCopies           code = "several-copies"
	shadowed                code = "shadowed"
	sourcelessBytecode      code = "sourceless-bytecode"
	staleBytecode           code = "stale-bytecode"
	standardModuleHidden    code = "standard-module-hidden"
	wrongInterpreter        code = "wrong-interpreter"
)

// Installs.
const (
	distributionConflict code = "distribution-conflict"
	distributionMissing  code = "distribution-missing"
	editableTargetGone   code = "editable-target-gone"
	editableUnreached    code = "editable-unreached"
	hookMismatch         code = "hook-mismatch"
	hookMissing          code = "hook-missing"
	interruptedUpgrade   code = "interrupted-upgrade"
	metadataDamaged      code = "metadata-damaged"
	metadataStale        code = "metadata-stale"
	notEditable          code = "not-editable"
	recordMismatch       code = "record-mismatch"
	recordedFilesGone    code = "recorded-files-gone"
	sourceGone           code = "source-gone"
	staleCopy            code = "stale-copy"
	stampConstant        code = "stamp-constant"
	stampMismatch        code = "stamp-mismatch"
	versionConflict      code = "version-conflict"
)

// Commands.
const (
	commandMissing    code = "command-missing"
	deadLink          code = "dead-link"
	deadShebang       code = "dead-shebang"
	likelyStaleBuild  code = "likely-stale-build"
	newerCopyLater    code = "newer-copy-later"
	notExecutable     code = "not-executable"
	dirtyBuild        code = "dirty-build"
	outsideInstall    code = "outside-install"
	pathDisagrees     code = "path-disagrees"
	shellOverride     code = "shell-override"
	shimWithoutTarget code = "shim-without-target"
)

// Processes.
const (
	environmentWiped   code = "environment-wiped"
	interpreterUnknown code = "interpreter-unknown"
	memoryUnreadable   code = "memory-unreadable"
	notPython          code = "not-python"
	otherMounts        code = "other-file-system"
	polluted           code = "polluted"
	processChanged     code = "process-changed"
	processGone        code = "process-gone"
	pythonpathHarmless code = "pythonpath-harmless"
	unsupported        code = "unsupported"
)

// What a process holds.
const (
	fingerprintMissing    code = "fingerprint-missing"
	fingerprintUnchanged  code = "fingerprint-unchanged"
	forkAgeUnknown        code = "fork-age-unknown"
	libraryReplaced       code = "library-replaced"
	likelyLinkMoved       code = "likely-link-moved"
	likelyOverwritten     code = "likely-overwritten"
	likelySameObject      code = "likely-same-object"
	likelyStaleModule     code = "likely-stale-module"
	likelyStalePath       code = "likely-stale-path"
	likelyStaleScript     code = "likely-stale-script"
	linkMoved             code = "link-moved"
	liveOriginDiffers     code = "live-origin-differs"
	liveVersionDiffers    code = "live-version-differs"
	loadedFileGone        code = "loaded-file-gone"
	notOnLivePath         code = "not-on-live-path"
	objectMissing         code = "object-missing"
	oldProcessAlive       code = "old-process-alive"
	placeholderModule     code = "placeholder-module"
	programReplaced       code = "program-replaced"
	replacementUnverified code = "replacement-unverified"
)

// Release gates.
const (
	imageUnpinned code = "image-unpinned"
	skillBroken   code = "skill-broken"
	skillsMissing code = "skills-missing"
	variableSet   code = "variable-set"
	variableUnset code = "variable-unset"
)

// MCP servers.
const (
	configUnparsable code = "config-unparsable"
	containerServer  code = "container"
	cwdIgnored       code = "cwd-ignored"
	directoryMissing code = "directory-missing"
	envFileMissing   code = "env-file-missing"
	floatingVersion  code = "floating-version"
	hardcodedSecret  code = "hardcoded-secret"
	literalReference code = "literal-reference"
	notFetched       code = "not-fetched"
	remoteServer     code = "remote-server"
	scriptMissing    code = "script-missing"
	serverDisabled   code = "server-disabled"
	serverMissing    code = "server-missing"
	serverNotLoaded  code = "server-not-loaded"
	shellPathOnly    code = "shell-path-only"
	unsetReference   code = "unset-reference"
	variableIgnored  code = "variable-ignored"
)
