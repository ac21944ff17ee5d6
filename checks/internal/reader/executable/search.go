// Package executable finds out what a command name would run: PATH hits, links,
// shebangs, version managers' shims, and what the program says of its version.
package executable

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A Finder resolves names as one launcher would.
type Finder struct {
	Files *files.FS
	// Env supplies PATH, HOME and the settings of version managers.
	Env host.Env
	Cwd string
	// CwdFirst makes Windows search Cwd before PATH, as cmd and Node do, and PowerShell does not.
	CwdFirst bool

	// depth counts the shebangs and shims already followed, since they may loop.
	depth int
}

// A Command is all that a name matches.
type Command struct {
	Name string
	// Searched is false for a name that is a path.
	Searched bool
	// Entries is the number of directories searched.
	Entries int
	// Hits are in the order of PATH.
	Hits []*Hit
}

// A Hit is something of the right name in one PATH entry.
type Hit struct {
	*Program
	// TildeEntry is set for an entry with a literal ~, which bash expands and exec does not.
	TildeEntry string
	// Repeat reports whether an earlier hit is the same file.
	Repeat bool
}

// IsPath reports whether a name is run as it is, without a search.
func IsPath(name string) bool { return strings.ContainsAny(name, "/"+string(filepath.Separator)) }

// Find looks at every match of a name.
func (f Finder) Find(name string) *Command {
	c := &Command{Name: name, Searched: !IsPath(name)}
	if !c.Searched {
		if path := f.fileFor(f.Cwd, name); path != "" {
			c.Hits = []*Hit{{Program: f.Inspect(path)}}
		}
		return c
	}
	for _, entry := range f.entries() {
		c.Entries++
		hit, dir := &Hit{}, f.Files.Join(f.Cwd, entry)
		if entry == "~" || strings.HasPrefix(entry, "~/") {
			hit.TildeEntry, dir = entry, f.Files.Join(f.Env["HOME"], "."+entry[1:])
		}
		path := f.fileFor(dir, name)
		if path == "" {
			continue
		}
		hit.Program = f.Inspect(path)
		hit.Repeat = slices.ContainsFunc(c.Hits, func(earlier *Hit) bool {
			return earlier.TildeEntry == "" && earlier.File() == hit.File()
		})
		c.Hits = append(c.Hits, hit)
		if onWindows && hit.Fault == DeadLink && IsBatch(path) {
			break // unlike a dead link, the shim runs, and fails
		}
	}
	return c
}

// entries returns the directories to search, as they are written.
func (f Finder) entries() []string {
	entries := f.Env.List("PATH")
	if !onWindows {
		return entries
	}
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	if _, optedOut := f.Env["NODEFAULTCURRENTDIRECTORYINEXEPATH"]; f.CwdFirst && !optedOut {
		return slices.Insert(entries, 0, ".")
	}
	return entries
}

// fileFor returns what a name stands for in one directory, or "".
func (f Finder) fileFor(dir, name string) string {
	spellings := []string{name}
	if onWindows {
		spellings = windowsSpellings(name, f.Env["PATHEXT"])
		if IsPath(name) {
			spellings = append(spellings, name)
		}
	}
	for _, spelling := range spellings {
		if path := f.Files.Join(dir, spelling); isPresent(f.Files, path) {
			return path
		}
	}
	return ""
}

func isPresent(fsys *files.FS, path string) bool {
	_, err := fsys.Lstat(path)
	return err == nil
}

// First returns the hit that exec would try first, or nil. It may still have
// a dead shebang, or be a shim with no target.
func (c *Command) First() *Hit {
	for _, hit := range c.Hits {
		if hit.TildeEntry == "" && !hit.Passed() {
			return hit
		}
	}
	return nil
}

// Runnable returns the program that a name runs in the end, or nil.
func (f Finder) Runnable(name string) *Program {
	if hit := f.Find(name).First(); hit != nil && hit.Final().Fault == Sound {
		return hit.Final()
	}
	return nil
}

// deeper returns the Finder for the next link of a chain of shebangs and shims.
func (f Finder) deeper() (next Finder, ok bool) {
	f.depth++
	return f, f.depth <= 5 // the kernel's own limit on shebangs
}
