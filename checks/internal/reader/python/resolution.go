package python

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
)

// A Resolution is what a launch would import.
type Resolution struct {
	Launch Launch
	// Implementation is "cpython" or "pypy".
	Implementation, Version string
	Executable              string
	Prefix, BasePrefix      string
	// Suffixes are the endings of the extensions that this Python loads.
	Suffixes []string
	// Path is sys.path.
	Path []Entry
	// DeniedEntries are the entries and site directories that the interpreter may not read.
	DeniedEntries []Entry
	// Rivals are the standard modules whose names also stand ahead of the standard library, sorted.
	Rivals []string
	// Lookups holds each module asked for, and each rival.
	Lookups map[string]*Lookup
	// Refused names what a hook or a finder tried, and was not allowed, to do.
	Refused []string
}

// An Entry is one place on the import path.
type Entry struct {
	Dir    string
	Source Source
	// Line is the .pth or .start line that added the entry, if one did.
	Line dist.Line
	// File is the config, conftest.py, __init__.py or test module for which pytest added the entry. It is "" for -o.
	File string
}

// Source is what put an entry on the path.
type Source int

const (
	FromUnknown Source = iota
	FromCwd
	FromScript
	FromPythonPath
	FromStdlib
	FromSite
	FromUserSite
	FromPth
	FromCustomize
	FromPytestSetting
	FromConftest
	FromTestPackage
	FromTestFile
)

// A Lookup follows a dotted name one part at a time. It ends early at a part
// that was not found.
type Lookup struct{ Levels []*Level }

// A Level is one of a, a.b and a.b.c.
type Level struct {
	Name string
	// Copies are the distinct places that have the name. The first one loads.
	Copies []*Copy
	// Raised is the type of the exception with which a finder ended the search.
	Raised string
	// Denied is a directory of the package that the interpreter may not read, or "".
	Denied string
	// Shared reports whether the package adds its namesakes to its path, as pkgutil.extend_path does.
	Shared bool
	// Cache is the bytecode that Python accepts though it has other source, or "".
	Cache string
	// CacheSubtle reports whether only its instructions differ.
	CacheSubtle bool
}

// A Copy is one module that a name could load.
type Copy struct {
	// Origin is the file, which a namespace package or a built-in module lacks.
	Origin string
	Kind   Kind
	// Dirs is a package's __path__.
	Dirs      []string
	IsPackage bool
	// Entry is the path entry that the copy lies in, or nil if only a finder has it.
	Entry *Entry
	// Finder is the file of an installed finder that offers this copy.
	Finder string
	// Roots are the directories in which a search by path meets this copy.
	Roots []string

	// dangling reports that the finder offers a file which is gone.
	dangling bool
}

// Kind is the sort of thing that a module is.
type Kind int

const (
	SourceFile Kind = iota
	Extension
	Bytecode
	Namespace
	BuiltIn
	Frozen
)

// Place returns the package's directory, or the module's file.
func (c *Copy) Place() string {
	switch {
	case c.Kind == Namespace && len(c.Dirs) > 0:
		return c.Dirs[0]
	case strings.HasPrefix(filepath.Base(c.Origin), "__init__."):
		return filepath.Dir(c.Origin)
	}
	return c.Origin
}

// From reports whether the copy lies in an entry of one of the sources.
func (c *Copy) From(sources ...Source) bool {
	return c.Entry != nil && slices.Contains(sources, c.Entry.Source)
}

// Standard reports whether the copy is part of Python itself.
func (c *Copy) Standard() bool { return c.Kind == BuiltIn || c.Kind == Frozen || c.From(FromStdlib) }

// Dirs returns the directories of the path.
func (r *Resolution) Dirs() []string { return dirsOf(r.Path) }

// Winner returns the copy that loads, or nil. A finder may offer a file that is gone.
func (l *Level) Winner() *Copy {
	if len(l.Copies) == 0 || l.Copies[0].dangling {
		return nil
	}
	return l.Copies[0]
}

// Last returns the deepest level that was reached.
func (l *Lookup) Last() *Level { return l.Levels[len(l.Levels)-1] }

// Loads reports whether a Python with these suffixes would load an extension file.
func Loads(suffixes []string, file string) bool {
	_, suffix, _ := strings.Cut(filepath.Base(file), ".")
	return slices.Contains(suffixes, "."+suffix)
}

// StartsProgram reports whether a refused event was an attempt to run something.
func StartsProgram(event string) bool {
	return slices.Contains([]string{"subprocess.Popen", "os.system", "os.posix_spawn"}, event)
}

// DirsBeyondStdlib returns the directories on the path that an installer may have written to.
func (r *Resolution) DirsBeyondStdlib() []string {
	var dirs []string
	for _, entry := range r.Path {
		if entry.Source != FromStdlib {
			dirs = append(dirs, entry.Dir)
		}
	}
	return dirs
}
