package gather

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/process"
	"selfcheck/checks/internal/pymem"
	"selfcheck/internal/files"
)

// Age is how the dates of a module's files stand to when a process can have loaded them.
type Age struct {
	Dated int
	// Vanished were loaded and are gone. Newer changed after Since started.
	Vanished, Newer []string
	// Since is the process itself, or the master from which it has the module.
	Since *process.Process
	// Doubtful changed before the process was forked, and perhaps after the module was loaded.
	Doubtful []string
	// NewHook is a .pth file that was written after the interpreter read them all.
	NewHook string
	Errs    []error
}

func installTime(d *dist.Dist) time.Time {
	info, err := os.Stat(d.Dir)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// date holds a file against the process that surely had it loaded, and the oldest that may have.
func (h *Held) date(file string, surely, perhaps *process.Process) {
	changed, err := files.Changed(holder(file))
	if c := h.found(); c != nil && c.Owner != nil && c.Owner.Lists(file) && installTime(c.Owner).After(changed) {
		changed = installTime(c.Owner) // uv links files in from its cache, with their old dates
	}
	switch h.Dated++; {
	case files.Absent(err):
		h.Vanished = append(h.Vanished, file)
	case err != nil:
		h.Errs = append(h.Errs, err)
	case isAfter(changed, surely) || linkChangedSince(file, surely) != "":
		if h.Newer = append(h.Newer, file); h.Since == nil || surely.Start.Before(h.Since.Start) {
			h.Since = surely
		}
	case isAfter(changed, perhaps):
		h.Doubtful = append(h.Doubtful, file)
	}
}

// earliest returns a process that started no later than the interpreter did.
// Whoever adopts an orphan is older than the parent that it lost.
func (h *Held) earliest() *process.Process {
	if h.Whole {
		return h.Master()
	}
	if adopter, err := h.Master().Parent(); err == nil {
		return adopter
	}
	return &process.Process{}
}

// dateLoaded dates what is in sys.modules. A worker is as old as the first of its line to have a module.
func (h *Held) dateLoaded(memories []*pymem.Snapshot) {
	for _, name := range h.loadedNames() {
		file, first := h.Memory.Modules[name].File, 0
		for first+1 < len(memories) && memories[first+1] != nil && memories[first+1].Modules[name].File == file {
			first++
		}
		perhaps := h.Lineage[first]
		if first+1 == len(memories) || memories[first+1] == nil {
			perhaps = h.earliest()
		}
		h.date(files.Join(h.Cwd, file), h.Lineage[first], perhaps)
	}
}

// dateOnDisk dates every file of the package, since it is not known which are loaded.
func (r *Reader) dateOnDisk(h *Held) {
	c := h.found()
	var paths []string
	for _, level := range h.New.Levels {
		if level.Loads.Origin != "" {
			paths = append(paths, level.Loads.Origin)
		}
	}
	for _, dir := range slices.DeleteFunc(slices.Clone(c.Dirs), func(dir string) bool { return !files.IsDir(dir) }) {
		below, err := r.walker.Files(r.ctx, dir, func(path string, isDir bool) bool {
			return !isDir && !slices.Contains([]string{".py", ".so", ".pyd"}, filepath.Ext(path)) || isDir && filepath.Base(path) == "tests"
		})
		if paths = append(paths, below...); err != nil {
			h.Errs = append(h.Errs, err)
		}
	}
	surely := h.Lineage[0]
	if slices.Contains(h.Args, "--preload") {
		surely = h.Master()
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		h.date(path, surely, h.earliest())
	}
	h.NewHook = newHook(h.New.Deciding().Loads, h.Master())
}
