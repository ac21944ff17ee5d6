package loader

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// The variables that change the loader's choice.
const (
	LibraryPath = "LD_LIBRARY_PATH"
	Preload     = "LD_PRELOAD"
)

// A Listing is the loader's answer.
type Listing struct {
	// Count is the number of libraries found, and Outside are those that are not the system's own choice.
	Count   int
	Outside []Library
	// Missing are the names that lead to no file, and Unusable the files that cannot be loaded.
	Missing, Unusable []string
	// Undefined are the symbols and symbol versions that no library has.
	Undefined []string
}

// A Library is a file that the loader chose.
type Library struct {
	// Path is as the loader found it, and Real has no links in it.
	Path, Real string
	// ChosenBy is a variable, RPATH or RUNPATH. It is empty for the loader's cache and for another library's list.
	ChosenBy string
}

// Sound reports whether everything that the program needs was found.
func (l Listing) Sound() bool { return len(l.Missing)+len(l.Unusable)+len(l.Undefined) == 0 }

// ErrNoList says that the loader gave up, and did not say on which library.
var ErrNoList = errors.New("the loader gave no list")

// List asks the loader what the program would get in dir, with the loader's variables of env.
// Neither the program nor a library's constructor runs.
func (p *Program) List(ctx context.Context, runner *sandbox.Runner, env host.Env, dir string) (Listing, error) {
	choosing := host.Env{}
	for _, name := range []string{LibraryPath, Preload} {
		if env[name] != "" && !p.privileged {
			choosing[name] = env[name]
		}
	}
	out, err := runner.Run(ctx, sandbox.Command{
		Path: p.Loader, Args: []string{p.File}, Dir: dir,
		Env: choosing.With(host.Env{"LD_TRACE_LOADED_OBJECTS": "1", "LD_BIND_NOW": "1", "LD_WARN": "1"}),
	})
	if err != nil {
		return Listing{}, err
	}
	fsys := runner.Files()
	listing, found := parse(string(out.Stdout) + "\n" + string(out.Stderr))
	for _, name := range found {
		path := fsys.Join(dir, name)
		if path == p.Loader || !filepath.IsAbs(name) && !fsys.IsFile(path) { // the kernel's own library has no file
			continue
		}
		listing.Count++
		if chosenBy := p.chooser(fsys, choosing, dir, path); !isSystems(path) || chosenBy == Preload {
			listing.Outside = append(listing.Outside, Library{Path: path, Real: fsys.Real(path), ChosenBy: chosenBy})
		}
	}
	// A program that the loader refuses as a whole says nothing of its libraries.
	listing.Unusable = slices.DeleteFunc(listing.Unusable, func(file string) bool { return file == p.File })
	if out.ExitCode != 0 && listing.Sound() {
		return Listing{}, ErrNoList
	}
	return listing, nil
}

// parse reads both streams. Faults come on either, and with the exit code 0.
func parse(output string) (listing Listing, found []string) {
	note := func(list *[]string, rest, end string) {
		if item, _, _ := strings.Cut(rest, end); !slices.Contains(*list, item) {
			*list = append(*list, item)
		}
	}
	for _, line := range files.Lines(output) {
		entry, isEntry := strings.CutPrefix(line, "\t")
		if name, missing := strings.CutSuffix(entry, " => not found"); isEntry && missing {
			note(&listing.Missing, name, "\t")
		} else if address := strings.LastIndex(entry, " (0x"); isEntry && address >= 0 {
			names := strings.SplitN(entry[:address], " => ", 2)
			found = append(found, names[len(names)-1])
		} else if symbol, ok := strings.CutPrefix(line, "undefined symbol: "); ok {
			note(&listing.Undefined, strings.Replace(symbol, ", version ", "@", 1), "\t")
		} else if _, symbol, ok := strings.Cut(line, ": symbol "); ok && strings.Contains(symbol, " not defined in file ") {
			note(&listing.Undefined, strings.Replace(symbol, ",", " ", 1), " ")
		} else if _, version, ok := strings.Cut(line, ": version `"); ok {
			note(&listing.Undefined, version, "'")
		} else if _, file, ok := strings.Cut(line, ": error while loading shared libraries: "); ok {
			note(&listing.Unusable, file, ": ")
		}
	}
	return listing, found
}

// chooser names the first list, in the loader's order, that leads to a library.
func (p *Program) chooser(fsys *files.FS, env host.Env, dir, library string) string {
	leadsThere := func(entries []string) bool {
		return slices.ContainsFunc(entries, func(entry string) bool { return fsys.Same(fsys.Join(dir, entry), filepath.Dir(library)) })
	}
	isPreloaded := slices.ContainsFunc(strings.Fields(strings.ReplaceAll(env[Preload], ":", " ")), func(entry string) bool {
		return entry == filepath.Base(library) || fsys.Join(dir, entry) == library
	})
	switch {
	case isPreloaded:
		return Preload
	case isSystems(library):
		return ""
	case len(p.runpath) == 0 && leadsThere(p.rpath):
		return "RPATH"
	case leadsThere(filepath.SplitList(strings.ReplaceAll(env[LibraryPath], ";", ":"))):
		return LibraryPath
	case leadsThere(p.runpath):
		return "RUNPATH"
	}
	return ""
}
