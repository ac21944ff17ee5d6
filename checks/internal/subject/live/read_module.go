package live

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// LoadedModule is how a process holds one module, beside what a new interpreter would give.
type LoadedModule struct {
	Module string
	*Running
	// New is nil when the process's launch is not known.
	New *imports.Import
	FileDates
	// assumesCwd reports that New was found only by adding the current directory, at a position that is a guess.
	assumesCwd bool

	// The rest is read from memory.

	// Loaded reports whether the module itself is in sys.modules, and Findable whether it is on the live path.
	Loaded, Findable bool
	// File is what the process has loaded, or would load from its own path. It may be a parent's.
	File string
	At   checkout.Place
	// Placeholder is the type of the object that stands in for the module, or for its parent Stub.
	Placeholder, Stub string
	// Differs is the file that a new interpreter loads in File's place, or "".
	Differs string
	// Own reports that the application itself put File within reach.
	Own bool
	// ChangedSite is a changed site directory or hook that may have led to File before, or "".
	ChangedSite string
	// Version is the live one, and NewVersion the one on disk if that is another.
	Version, NewVersion string
	// Unreachable reports that the process cannot find what a new interpreter does.
	Unreachable bool
}

// ReadModules examines modules of a process, whose memory was read for them if it can
// be. The launch is used only if it is usable.
func ReadModules(r *core.Readers, u *Running, l python.Launch, usable bool, modules ...string) []*LoadedModule {
	elders := parallel.Start(func() []*pymem.Snapshot { return readElders(r, u, modules) })
	var in *interpreter.Interpreter
	if usable {
		parallel.Prefetch(func() { imports.Anticipate(r, l, modules[0]) })
		in = interpreter.Read(r, l, modules...)
	}
	var all []*LoadedModule
	for _, module := range modules {
		h := &LoadedModule{Module: module, Running: u}
		if usable {
			h.New = imports.ReadIn(r, in, module)
		}
		// A server such as gunicorn adds the current directory, as only its memory would show.
		if u.Memory == nil && usable && in.Err == nil && h.found() == nil && l.Script != "" {
			if fromCwd := imports.Read(r, withoutScript(l), module); fromCwd.Found != nil && !fromCwd.Found.Empty {
				h.New, h.assumesCwd = fromCwd, true
			}
		}
		if u.Memory != nil {
			fromMemory(r, h)
			h.dateLoaded(elders())
		} else if h.found() != nil {
			dateOnDisk(r, h)
		}
		all = append(all, h)
	}
	return all
}

func withoutScript(l python.Launch) python.Launch {
	l.Script = ""
	return l
}

// found returns what a new interpreter loads, or nil.
func (h *LoadedModule) found() *imports.Copy {
	if h.New == nil {
		return nil
	}
	return h.New.Found
}

// newCopy returns what a new interpreter loads for the module or one of its parents, or nil.
func (h *LoadedModule) newCopy(name string) *imports.Copy {
	if h.New == nil {
		return nil
	}
	if i := slices.IndexFunc(h.New.Levels, func(l *imports.Level) bool { return l.Name == name }); i >= 0 {
		return h.New.Levels[i].Loads
	}
	return nil
}

func fromMemory(r *core.Readers, h *LoadedModule) {
	var name, file string
	dirs := h.livePath()
	for part := range strings.SplitSeq(h.Module, ".") {
		name = strings.TrimPrefix(name+"."+part, ".")
		live, fresh := h.Memory.Modules[name], h.newCopy(name)
		if h.Loaded = live.Type != ""; !h.Loaded {
			file = findModule(r.Files, dirs, part)
		} else if file = h.loadedFile(name); standsIn(r.Files, name, live, fresh, dirs) {
			h.Placeholder, h.Stub = live.Type, name
			return
		}
		if file != "" && h.Differs == "" {
			h.compare(name, file, live, fresh)
		}
		dirs = searchedBelow(dirs, part, file, live)
	}
	h.Findable = file != "" || project.HoldsModules(r.Files, dirs...)
	switch c := h.found(); {
	case file != "":
	case !h.Loaded:
		h.Unreachable = c != nil && !c.Standard() && (h.Own && !h.Findable || !h.reaches())
	case h.File == "" && (c == nil || c.Kind == python.Namespace && c.Finder == ""):
		h.comparePortions(c)
	}
	if h.File != "" {
		h.At = checkout.ReadPlace(r, h.File)
	}
}

// searchedBelow returns where the submodules are searched of a module that was searched in dirs.
func searchedBelow(dirs []string, part, file string, live pymem.Module) []string {
	switch {
	case len(live.Path) > 0:
		return live.Path
	case isInit(file):
		return []string{filepath.Dir(file)}
	case file != "":
		return nil
	}
	var portions []string
	for _, dir := range dirs {
		portions = append(portions, filepath.Join(dir, part))
	}
	return portions
}

func isInit(file string) bool { return strings.HasPrefix(filepath.Base(file), "__init__.") }

// standsIn tells a placeholder from a module that replaces itself as it loads. It was searched in dirs.
func standsIn(fsys *files.FS, name string, live pymem.Module, fresh *imports.Copy, dirs []string) bool {
	hasCode := fresh != nil && fresh.Origin != "" && !fresh.Standard()
	switch {
	case live.Type == "NoneType":
		return true
	case live.IsModule && (live.File != "" || len(live.Path) > 0 || !hasCode), fresh != nil && fresh.Standard():
		return false
	}
	file := findModule(fsys, dirs, pyname.Last(name))
	if hasCode {
		file = fresh.Origin
	}
	source, _ := fsys.ReadText(file) // one that cannot be read gives no excuse
	return !regexp.MustCompile(`modules\[(__name__|["']` + regexp.QuoteMeta(name) + `["'])\]\s*=`).MatchString(source)
}

func (h *LoadedModule) livePath() []string {
	dirs := make([]string, len(h.Memory.Path))
	for i, entry := range h.Memory.Path {
		dirs[i] = h.Files.Join(h.Cwd, entry)
	}
	return dirs
}

// findModule returns the file that a search of dirs finds first for one part of a name, or "".
func findModule(fsys *files.FS, dirs []string, part string) string {
	for _, dir := range dirs {
		candidates := slices.Concat([]string{filepath.Join(dir, part, "__init__.py")}, fsys.Glob(dir, part+".*so"), []string{filepath.Join(dir, part+".py")})
		if i := slices.IndexFunc(candidates, fsys.IsFile); i >= 0 {
			return candidates[i]
		}
	}
	return ""
}

// compare holds the live file of the module, or of a parent, against a new interpreter's.
func (h *LoadedModule) compare(name, file string, live pymem.Module, fresh *imports.Copy) {
	var owner *dist.Dist
	outermost := h.File == ""
	h.File = file
	switch {
	case fresh == nil:
		if outermost && h.New != nil && h.New.Err == nil {
			h.Own, h.ChangedSite = true, h.siteThatMayHaveLed(name)
		}
	case fresh.Origin == "":
	case h.Files.Same(file, fresh.Origin):
		owner = fresh.Owner
	case h.Own, h.ownDoing(name, fresh):
		h.Own = true
	default:
		h.Differs, owner = fresh.Origin, fresh.Owner
	}
	if live.Version == "" || h.Version != "" {
		return
	}
	h.Version = live.Version
	if stated := finalVersion(h.Files, cmp.Or(h.Differs, file)); stated != "" && stated != live.Version {
		h.NewVersion = stated
	} else if stated == "" && installedSince(owner, h.Master()) && owner.Kind != dist.Editable && executable.CompareVersions(owner.Version, live.Version) != 0 {
		h.NewVersion = owner.Version
	}
}

// finalVersion is statedVersion, unless the source goes on to change it.
func finalVersion(fsys *files.FS, file string) string {
	source, _ := fsys.ReadText(file)
	if regexp.MustCompile(`(?m)import\b.*\b__version__\b|^\s+__version__\s*(=|,|$)|__version__\s*\+=`).MatchString(source) {
		return ""
	}
	return imports.StatedVersion(fsys, file)
}

// comparePortions looks for a member of a namespace package that was loaded
// from a portion which a new interpreter lacks. fresh may be nil.
func (h *LoadedModule) comparePortions(fresh *imports.Copy) {
	for _, name := range slices.Sorted(maps.Keys(h.Memory.Modules)) {
		file := h.loadedFile(name)
		if file == "" || !pyname.Within(name, h.Module) || h.New == nil || h.New.Err != nil ||
			fresh != nil && slices.ContainsFunc(fresh.Dirs, func(dir string) bool { return files.Within(h.Files.Real(file), h.Files.Real(dir)) }) {
			continue
		}
		h.File = file
		if h.ChangedSite = h.siteThatMayHaveLed(name); h.ChangedSite != "" {
			return
		}
		h.File = ""
	}
}

// readElders reads the memory of the processes that this one was forked from. An entry is nil where that fails.
func readElders(r *core.Readers, u *Running, modules []string) []*pymem.Snapshot {
	snapshots := make([]*pymem.Snapshot, len(u.Lineage))
	snapshots[0] = u.Memory
	for i := 1; i < len(u.Lineage) && u.Memory != nil; i++ {
		if snapshot, err := pymem.Read(r.Ctx, u.Lineage[i].PID, pymem.Query{Modules: modules}); err == nil {
			snapshots[i] = snapshot
		}
	}
	return snapshots
}
