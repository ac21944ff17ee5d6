package pythonpath

// A loaderVariable is a variable other than PYTHONPATH that makes a process load code.
type loaderVariable struct {
	name string
	kind loaderKind
}

type loaderKind int

const (
	// libraryDirs are searched before the system's.
	libraryDirs loaderKind = iota
	otherDirs
	libraries
	nodeOptions
)

var loaderVariables = []loaderVariable{
	{"LD_LIBRARY_PATH", libraryDirs}, {"LD_PRELOAD", libraries}, {"LD_AUDIT", libraries},
	{"DYLD_LIBRARY_PATH", otherDirs}, {"DYLD_FALLBACK_LIBRARY_PATH", otherDirs}, {"DYLD_VERSIONED_LIBRARY_PATH", otherDirs},
	{"DYLD_FRAMEWORK_PATH", otherDirs}, {"DYLD_FALLBACK_FRAMEWORK_PATH", otherDirs}, {"DYLD_VERSIONED_FRAMEWORK_PATH", otherDirs},
	{"DYLD_INSERT_LIBRARIES", libraries},
	{"NODE_PATH", otherDirs}, {"NODE_OPTIONS", nodeOptions},
}

func loaderNames() []string {
	var names []string
	for _, variable := range loaderVariables {
		names = append(names, variable.name)
	}
	return names
}

// A LoaderEntry is one place that such a variable loads code from.
type LoaderEntry struct {
	Variable string
	// Path is "" for an entry that is not a path, whose text is never shown.
	Path  string
	IsDir bool
	// Empty reports an entry that was written as nothing, which is the current directory.
	Empty bool
	// Gone reports that it is known to lead nowhere.
	Gone    bool
	Allowed bool
	// Hides are the libraries in it that the system has too, and Loaded those of them that the process has mapped.
	Hides, Loaded []string
}
