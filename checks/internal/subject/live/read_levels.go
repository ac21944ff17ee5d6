package live

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/internal/memo"
)

// A levelReader follows a dotted name down through the memory of a process.
type levelReader struct {
	r      *core.Readers
	module *LoadedModule
	parts  []string
	// dirs is the innermost search path that memory shows. It is where parts[from] is searched.
	dirs []string
	from int
	// failed is an interpreter that gave no answer to a search.
	failed *interpreter.Interpreter
}

func readImportState(r *core.Readers, m *LoadedModule) ImportState {
	p := m.Running.Process
	reader := levelReader{r: r, module: m, parts: strings.Split(m.Name, "."), dirs: livePath(p)}
	var state ImportState
	for depth := range reader.parts {
		state.Levels = append(state.Levels, reader.read(depth))
	}
	state.FailedSearch = reader.failed

	last, fresh := state.Levels[len(state.Levels)-1], m.freshCopy()
	hasFile := slices.ContainsFunc(state.Levels, func(l Level) bool { return l.File != "" })
	switch {
	case last.File != "" || !m.freshAnswered():
	case !last.loaded():
		state.ReachesFresh = fresh != nil && reachesFresh(m)
	case !hasFile && (fresh == nil || isPlainNamespace(fresh)):
		state.StrayMembers = readStrayMembers(m)
	}
	hasRoute := slices.ContainsFunc(state.Levels, func(l Level) bool { return l.File != "" && !l.IsFresh })
	if hasRoute || len(state.StrayMembers) > 0 {
		state.ChangedSite = changedSite(m.Running)
	}
	return state
}

func (lr *levelReader) read(depth int) Level {
	m, p := lr.module, lr.module.Running.Process
	name := strings.Join(lr.parts[:depth+1], ".")
	level := Level{Name: name, Entry: p.Memory.Modules[name], Fresh: m.freshCopyOf(name)}
	if level.loaded() {
		lr.readLoaded(&level, depth)
	} else if found, _ := lr.search(depth); found != nil {
		level.File = found.Origin
		level.HasPortions = found.Kind == python.Namespace && project.HoldsModules(p.Files, found.Dirs...)
	}
	if level.File == "" {
		return level
	}
	if level.Fresh != nil {
		level.IsFresh = level.Fresh.Origin != "" && p.Files.Same(level.File, level.Fresh.Origin)
		level.Reinstalled = installedSince(level.Fresh.Owner, m.Running.Master())
	}
	if !level.IsFresh && m.freshAnswered() {
		level.Route = readRoute(m, name, level.File, level.Fresh)
	}
	if level.Entry.Version != "" {
		level.FileVersion = finalVersion(p.Files, level.File)
		if !level.IsFresh && level.Fresh != nil {
			level.FreshVersion = finalVersion(p.Files, level.Fresh.Origin)
		}
	}
	return level
}

func (lr *levelReader) readLoaded(level *Level, depth int) {
	p := lr.module.Running.Process
	level.File = loadedFile(p, level.Entry.File, level.Fresh)
	if !level.looksImported() {
		source, known := lr.sourceOf(level, depth)
		if known {
			level.Source = readSourceKind(p.Files, level.Name, source)
		}
		if depth == 0 && level.File == "" && level.Fresh == nil {
			level.File = source
		}
	}
	switch {
	case len(level.Entry.Path) > 0:
		lr.dirs, lr.from = inDirectoryOf(p, level.Entry.Path), depth+1
	case isInit(level.File):
		lr.dirs, lr.from = []string{filepath.Dir(level.File)}, depth+1
	case level.File != "":
		lr.dirs, lr.from = nil, depth+1
	}
}

// sourceOf returns the file that an import of the name would have run, or "".
func (lr *levelReader) sourceOf(level *Level, depth int) (file string, known bool) {
	if level.freshHasCode() {
		return level.Fresh.Origin, true
	}
	found, answered := lr.search(depth)
	if found == nil {
		return "", answered
	}
	return found.Origin, true
}

// search asks the probe what the process's own path has for a level. One start of it answers for all the levels below.
func (lr *levelReader) search(depth int) (found *python.Copy, answered bool) {
	if len(lr.dirs) == 0 {
		return nil, true
	}
	if lr.module.Fresh == nil {
		return nil, false
	}
	launch, rest := lr.module.Fresh.Launch, strings.Join(lr.parts[lr.from:], ".")
	launch.SearchPath = lr.dirs
	in := interpreter.Read(lr.r, launch, rest)
	if in.Err != nil {
		lr.failed = in
		return nil, false
	}
	if levels := in.Lookups[rest].Levels; depth-lr.from < len(levels) {
		return levels[depth-lr.from].Winner(), true
	}
	return nil, true
}

// loadedFile returns the file of an entry of sys.modules, given its __file__, or "". fresh may be nil.
func loadedFile(p *process.Process, stored string, fresh *imports.Copy) string {
	switch {
	case filepath.IsAbs(stored):
		return filepath.Clean(stored)
	case stored != "":
		return p.Locate(stored) // some packages make up a relative name
	case fresh != nil && !fresh.Standard():
		return fresh.Origin // it has put another object in its own place
	}
	return ""
}

func readSourceKind(fsys *files.FS, name, file string) SourceKind {
	source, _ := fsys.ReadText(file) // one that cannot be read gives no excuse
	if regexp.MustCompile(`modules\[(__name__|["']` + regexp.QuoteMeta(name) + `["'])\]\s*=`).MatchString(source) {
		return SourceReplacesEntry
	}
	return SourceKeepsEntry
}

var changesVersion = memo.Pattern(`(?m)import\b.*\b__version__\b|^\s+__version__\s*(=|,|$)|__version__\s*\+=`)

// finalVersion is the version that a file states, unless its source goes on to change it.
func finalVersion(fsys *files.FS, file string) string {
	source, _ := fsys.ReadText(file)
	if changesVersion().MatchString(source) {
		return ""
	}
	return imports.StatedVersion(fsys, file)
}

func readStrayMembers(m *LoadedModule) []Member {
	p := m.Running.Process
	var portions []string
	if fresh := m.freshCopy(); fresh != nil {
		portions = fresh.Dirs
	}
	var members []Member
	for _, name := range slices.Sorted(maps.Keys(p.Memory.Modules)) {
		if !pyname.Within(name, m.Name) {
			continue
		}
		file := loadedFile(p, p.Memory.Modules[name].File, nil)
		if file == "" {
			continue
		}
		if !slices.ContainsFunc(portions, func(dir string) bool { return files.Within(p.Files.Real(file), p.Files.Real(dir)) }) {
			members = append(members, Member{File: file, Route: readRoute(m, name, file, nil)})
		}
	}
	return members
}

func isInit(file string) bool { return strings.HasPrefix(filepath.Base(file), "__init__.") }

func isPlainNamespace(c *imports.Copy) bool { return c.Kind == python.Namespace && c.Finder == "" }

func livePath(p *process.Process) []string { return inDirectoryOf(p, p.Memory.Path) }

func inDirectoryOf(p *process.Process, entries []string) []string {
	dirs := make([]string, len(entries))
	for i, entry := range entries {
		dirs[i] = p.Files.Join(p.Cwd, entry)
	}
	return dirs
}
