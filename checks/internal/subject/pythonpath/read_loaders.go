package pythonpath

import (
	"cmp"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// A loaderReader resolves entries as one environment's process would.
type loaderReader struct {
	r   *core.Readers
	env process.Environment
	// view is the process's own file system.
	view *files.FS
}

// ReadLoaders examines the variables, other than PYTHONPATH, that load code.
func ReadLoaders(r *core.Readers, env process.Environment, allowed []string) []LoaderEntry {
	reader := loaderReader{r, env, r.Files}
	if env.Of != nil && env.Of.Foreign {
		reader.view = env.Of.Root(r.Files)
	}
	var entries []LoaderEntry
	for _, variable := range loaderVariables {
		seen := map[string]bool{}
		for _, written := range variable.split(env.Env[variable.name]) {
			if seen[written] {
				continue
			}
			seen[written] = true
			entry := reader.entry(variable.kind, written)
			entry.Variable = variable.name
			entry.Allowed = slices.ContainsFunc(allowed, func(path string) bool { return path == entry.Path || r.Files.Same(path, entry.Path) })
			entries = append(entries, entry)
		}
	}
	return entries
}

// split returns the entries of a value as they were written.
func (v loaderVariable) split(value string) []string {
	switch {
	case value == "":
		return nil
	case v.kind == nodeOptions:
		return nodePreloads(value)
	case v.kind == libraryDirs:
		return strings.Split(strings.ReplaceAll(value, ";", ":"), ":")
	case v.name == "LD_PRELOAD":
		return strings.Fields(strings.ReplaceAll(value, ":", " "))
	}
	return slices.DeleteFunc(filepath.SplitList(value), func(entry string) bool { return entry == "" })
}

// nodePreloads returns what NODE_OPTIONS has Node load first. With none, it returns
// one empty entry, so that the variable is still listed. Node knows only double quotes.
func nodePreloads(value string) []string {
	args := regexp.MustCompile(`(?:"(?:\\.|[^"\\])*"|[^ "])+`).FindAllString(value, -1)
	var preloads []string
	for i, arg := range args {
		option, preload, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			preload = args[i+1]
		}
		if words.In(strings.Trim(option, `"`), "-r --require --import --loader --experimental-loader") {
			if strings.Contains(preload, `"`) {
				preload = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `"`, "").Replace(preload)
			}
			preloads = append(preloads, preload)
		}
	}
	if preloads == nil {
		return []string{""}
	}
	return preloads
}

func (l loaderReader) entry(kind loaderKind, written string) LoaderEntry {
	switch {
	case kind == nodeOptions:
		return l.nodePreload(written)
	case regexp.MustCompile(`\$\{?(ORIGIN|LIB|PLATFORM)\b|^@\w+_path/|^@rpath/`).MatchString(written):
		return LoaderEntry{Path: written, IsDir: kind != libraries} // only the loader can fill these in
	case kind == libraries && !strings.Contains(written, "/"):
		return l.libraryByName(written)
	}
	entry := LoaderEntry{Path: l.absolute(written), IsDir: kind != libraries, Empty: written == ""}
	entry.Gone = l.isGone(entry.Path)
	if kind == libraryDirs {
		entry.Hides = hiddenLibraries(l.view, entry.Path, l.systemDirs())
		entry.Loaded = l.mapped(entry.Path, entry.Hides)
	}
	return entry
}

// absolute allows for a process that has changed its directory since it started.
func (l loaderReader) absolute(written string) string {
	path := files.JoinAsText(l.env.Cwd, written)
	if l.env.Of == nil || filepath.IsAbs(written) {
		return path
	}
	return cmp.Or(l.env.Of.Locate(written), path)
}

func (l loaderReader) isGone(path string) bool {
	_, err := l.view.Stat(path)
	return files.Absent(err)
}

func (l loaderReader) systemDirs() []string {
	if l.view != l.r.Files {
		return systemLibraryDirs(l.view)
	}
	return core.Remember(l.r, "system library directories", func() []string { return systemLibraryDirs(l.view) })
}

// libraryByName looks where the loader would. A program's own search path may hold it too, which shows in what is mapped.
func (l loaderReader) libraryByName(name string) LoaderEntry {
	for _, dir := range append(l.env.Env.List("LD_LIBRARY_PATH"), l.systemDirs()...) {
		if path := filepath.Join(l.absolute(dir), name); l.view.IsFile(path) {
			return LoaderEntry{Path: path}
		}
	}
	for _, path := range l.mappedFiles() {
		if strings.HasPrefix(filepath.Base(path), name) {
			return LoaderEntry{Path: path}
		}
	}
	if !isLibraryName(name) {
		name = ""
	}
	return LoaderEntry{Path: name, Gone: true}
}

// nodePreload leaves out a package's name and a data: URL, which are not paths.
func (l loaderReader) nodePreload(written string) LoaderEntry {
	if address, err := url.Parse(written); err == nil && address.Scheme == "file" {
		written = address.Path
	}
	if !filepath.IsAbs(written) && !strings.HasPrefix(written, "./") && !strings.HasPrefix(written, "../") {
		return LoaderEntry{}
	}
	path := l.absolute(written)
	if file := executable.NodeEntry(l.view, path); file != "" {
		return LoaderEntry{Path: file}
	}
	return LoaderEntry{Path: path, Gone: l.isGone(path)}
}

func (l loaderReader) mappedFiles() []string {
	if l.env.Of == nil {
		return nil
	}
	images, _ := l.env.Of.Images() // without them, nothing is said to be loaded
	var paths []string
	for _, image := range images {
		paths = append(paths, image.Path)
	}
	return paths
}

// mapped returns those of the libraries in dir that the process has loaded.
func (l loaderReader) mapped(dir string, names []string) []string {
	if len(names) == 0 {
		return nil
	}
	held := l.mappedFiles()
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.Contains(held, l.view.Real(filepath.Join(dir, name)))
	})
}
