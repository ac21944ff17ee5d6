package load

import (
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/requirements"
)

// A PythonQuestion says what to load, and in which Python.
type PythonQuestion struct {
	// Interpreter has answered the plain probe, so it has passed the consent rules. Its launch may be foreign.
	Interpreter *interpreter.Interpreter
	// Targets are loaded in order.
	Targets []pyload.Target
	// Judged are the modules whose places the caller has judged itself.
	Judged []string
	// Server reports that the code is a server's, which may raise only because it lacks its secrets.
	Server bool
}

// A PythonLoad is all that is known of one load.
type PythonLoad struct {
	PythonQuestion
	// Result is nil when nothing was loaded. After a time-out, both it and Err are set.
	*pyload.Result
	Err error
	// Owners has the distribution of each loaded file that has one, and Dists each of them once.
	Owners map[string]*dist.Dist
	Dists  []*dist.Dist
	// Arrivals are the loaded modules that the rules of import are applied to.
	Arrivals []Arrival
	// Missing is what the plain probe says of the module that the failure names, or nil.
	Missing *imports.Import
	// Requirements are those of the first distribution in a failure's chain, or nil.
	Requirements *requirements.Closure
	// Doubles are the source files that were loaded under several names.
	Doubles []Double
	Native
}

// Completed reports whether a load, which may be nil, ran to its end, and returns the file of a module if it has one.
func (l *PythonLoad) Completed(module string) (file string, completed bool) {
	if l == nil || l.Err != nil {
		return "", false
	}
	for _, m := range l.Modules {
		if m.Name == module {
			file = m.File
		}
	}
	return file, l.Finished && l.Failure == nil
}

// involved returns the distributions that have a part in a failure, the outermost importer's first.
func (l *PythonLoad) involved() []*dist.Dist {
	var paths []string
	for _, m := range l.Loading {
		paths = append(paths, m.File)
	}
	if f := l.Failure; f != nil {
		for _, at := range f.Chain {
			paths = append(paths, at.File)
		}
		paths = append(paths, f.Needer, f.Provider)
	}
	var dists []*dist.Dist
	for _, path := range paths {
		if owner := l.Owners[path]; owner != nil {
			dists = append(dists, owner)
		}
	}
	return dists
}

// An Arrival is a loaded module, beside the copy that the launch's path leads to.
type Arrival struct {
	*pyload.LoadedModule
	Import *imports.Import
	// Diverted reports that another file was loaded than that copy, so the code changed the path.
	Diverted bool
}

// A Double is one source file that is two or more modules.
type Double struct {
	File  string
	Names []string
}

// Native is what stands out among the native libraries of a load.
type Native struct {
	// Outside are those from neither the system nor the environment.
	Outside []ChosenLibrary
	// Replacements are loaded in place of installed ones.
	Replacements []Replacement
	// Builds has the files of each library that is loaded in several builds.
	Builds map[string][]string
	// Lacking is the library that lacks a symbol version. It may be zero.
	Lacking ChosenLibrary
}

// A ChosenLibrary is a library, with the variable that leads to it if one does.
type ChosenLibrary struct{ File, Variable string }

// A Replacement is a library that is loaded in place of an installed one.
type Replacement struct {
	ChosenLibrary
	Installed string
	// By is nil for a library of a conda environment.
	By *dist.Dist
}
