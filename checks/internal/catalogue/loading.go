package catalogue

// Loading, with `--load`.
const (
	// *Unknown.* Loading failed after it tried to write, connect or signal, which selfcheck forbids.
	// Remedy: Import it yourself, and pipe the output through `selfcheck redact`.
	LoadConfined Code = "load-confined"

	// The interpreter crashed, or was ended, while a module loaded.
	// Remedy: Reinstall or rebuild that module.
	LoadCrashed Code = "load-crashed"

	// Loading needs a native library that is missing or unusable.
	// Remedy: Install the library, or reinstall what needs it.
	LoadLibraryMissing Code = "load-library-missing"

	// Loading needs a module that is missing, or a name that a module lacks.
	// Remedy: Install the version that the importer needs.
	LoadModuleMissing Code = "load-module-missing"

	// Loading raised an exception. *Unknown* for a server, which lacks its secrets.
	// Remedy: Import it yourself to see the text.
	LoadRaised Code = "load-raised"

	// A native file needs a symbol, or a symbol version, that the loaded libraries lack.
	// Remedy: Rebuild it, or remove what puts an older library first.
	LoadSymbolMissing Code = "load-symbol-missing"

	// A file does not parse in this Python.
	// Remedy: Correct it, or use the Python that it was written for.
	LoadSyntax Code = "load-syntax"

	// *Unknown.* Children cannot be confined here, so nothing was loaded.
	// Remedy: Import it yourself, and pipe the output through `selfcheck redact`.
	LoadUnconfined Code = "load-unconfined"

	// *Warning.* One source file is loaded as two modules, each with its own state.
	// Remedy: Import it by one name, and take the inner directory off the path.
	LoadedTwice Code = "loaded-twice"

	// *Warning.* A library from outside is loaded in place of one that is installed.
	// Remedy: Remove what puts it first.
	OutsideLibrary Code = "outside-library"

	// *Warning.* Two builds of one native library are loaded.
	// Remedy: Install what needs them from one source.
	TwoLibraryBuilds Code = "two-library-builds"
)
