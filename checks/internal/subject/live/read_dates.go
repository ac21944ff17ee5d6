package live

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
)

// FileDates is how the dates of a module's files stand to when a process can have loaded them.
type FileDates struct {
	Dated int
	// Vanished were loaded and are gone. Newer changed after Since started.
	Vanished, Newer []string
	// Since is the process itself, or the master from which it has the module.
	Since *procinfo.Process
	// Loader is the oldest process of the line that has loaded any of the module, or nil.
	Loader *procinfo.Process
	// Doubtful changed before the process was forked, and perhaps after the module was loaded.
	Doubtful []string
	// Rerouted are the links and directories that changed on the way to a file.
	Rerouted []Move
	// NewHook is a .pth file that was written after the interpreter read them all.
	NewHook string
	// Shrunk and Grown are directories that are searched first, and changed after the
	// start. The last change to one of Grown was a new entry. Memory makes both needless.
	Shrunk, Grown []string
	Errs          []error
}

func installTime(d *dist.Dist) time.Time {
	info, err := d.Files.Stat(d.Dir)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// A startWindow is when a file was loaded: not before surely, and perhaps as early as perhaps.
type startWindow struct {
	by              *procinfo.Process
	surely, perhaps time.Time
}

func (h *LoadedModule) date(file string, w startWindow) {
	changed, err := h.Files.Changed(process.ArchiveOrFile(h.Files, file))
	if c := h.found(); c != nil && c.Owner != nil && c.Owner.Lists(file) {
		changed = later(changed, installTime(c.Owner)) // uv links files in from its cache, with their old dates
	}
	moves := moveSince(h.Process, file, w.surely)
	h.Dated++
	switch {
	case files.Absent(err):
		h.Vanished = append(h.Vanished, file)
	case err != nil:
		h.Errs = append(h.Errs, err)
	case isAfter(changed, w.surely) || moves != nil:
		if h.Since == nil || w.by.Start.Before(h.Since.Start) {
			h.Since = w.by
		}
		h.Rerouted = append(h.Rerouted, moves...)
		if moves == nil {
			h.Newer = append(h.Newer, file)
		}
	case isAfter(changed, w.perhaps) || w.perhaps.Before(w.surely) && moveSince(h.Process, file, w.perhaps) != nil:
		h.Doubtful = append(h.Doubtful, file)
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// earliest returns a time no later than the interpreter's start. Whoever
// adopts an orphan is older than the parent that it lost.
func (h *LoadedModule) earliest() time.Time {
	if h.MasterKnown {
		return h.Master().Start
	}
	if adopter, err := h.Master().Parent(); err == nil {
		return adopter.Start
	}
	return time.Time{}
}

// dateLoaded dates what is in sys.modules. A worker is as old as the first of its line to have a module.
func (h *LoadedModule) dateLoaded(memories []*pymem.Snapshot) {
	for _, name := range slices.Sorted(maps.Keys(h.Memory.Modules)) {
		live, first := h.Memory.Modules[name], 0
		file := h.loadedFile(name)
		if file == "" || !pyname.Within(name, h.Module) && !pyname.Within(h.Module, name) {
			continue
		}
		for first+1 < len(memories) && memories[first+1] != nil && holdsAlike(memories[first+1].Modules[name], live) {
			first++
		}
		by := h.Lineage[first]
		if first >= slices.Index(h.Lineage, h.Loader) {
			h.Loader = by
		}
		perhaps := by.Start
		if first+1 == len(memories) || memories[first+1] == nil {
			perhaps = h.earliest()
		}
		h.date(file, startWindow{by, later(by.Start, live.NotBefore), later(perhaps, live.NotBefore)})
	}
}

func holdsAlike(a, b pymem.Module) bool { return a.Type == b.Type && a.File == b.File }

// loadedFile returns the file that an entry of sys.modules was loaded from, or "".
func (h *LoadedModule) loadedFile(name string) string {
	live := h.Memory.Modules[name]
	switch fresh := h.newCopy(name); {
	case filepath.IsAbs(live.File):
		return filepath.Clean(live.File)
	case live.File != "":
		return h.Locate(live.File) // some packages make up a relative name
	case fresh != nil && !fresh.Standard():
		return fresh.Origin // it has put another object in its own place
	case !live.IsModule && fresh == nil && !strings.Contains(name, "."):
		return findModule(h.Files, h.livePath(), name)
	}
	return ""
}

// dateOnDisk dates every file of the package, since it is not known which are loaded.
func dateOnDisk(r *core.Readers, h *LoadedModule) {
	c := h.found()
	var paths []string
	for _, level := range h.New.Levels {
		if level.Loads.Origin != "" {
			paths = append(paths, level.Loads.Origin)
		}
	}
	for _, dir := range slices.DeleteFunc(slices.Clone(c.Dirs), func(dir string) bool { return !r.Files.IsDir(dir) }) {
		below, err := r.Walker.Files(r.Ctx, dir, func(path string, isDir bool) bool {
			return !isDir && !slices.Contains([]string{".py", ".so", ".pyd"}, filepath.Ext(path)) || isDir && filepath.Base(path) == "tests"
		})
		paths = append(paths, below...)
		if err != nil {
			h.Errs = append(h.Errs, err)
		}
	}
	slices.Sort(paths)
	w := h.unseenWindow()
	for _, path := range slices.Compact(paths) {
		h.date(path, w)
	}
	h.NewHook = newHook(r.Files, h.New.Deciding().Loads, h.Master())
	h.findRemovals(h.Master().Start)
}

// unseenWindow allows that, unless a server preloads, only its workers load the application.
func (h *LoadedModule) unseenWindow() startWindow {
	if slices.Contains(h.Args, "--preload") {
		return startWindow{h.Master(), h.Master().Start, h.earliest()}
	}
	w := startWindow{h.Lineage[0], h.Start, h.earliest()}
	if workers := h.Workers(); len(workers) > 0 {
		w.surely = slices.MinFunc(workers, func(a, b *procinfo.Process) int { return a.Start.Compare(b.Start) }).Start
	}
	return w
}
