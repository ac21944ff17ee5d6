package live

import (
	"maps"
	"path/filepath"
	"slices"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/process"
)

// dateFile dates one file, whatever module it belongs to. owner may be nil.
func dateFile(p *process.Process, path string, owner *dist.Dist, window StartWindow) DatedFile {
	file := DatedFile{Path: path, Window: window, Moves: moveSince(p, path, window.Likely)}
	file.Changed, file.Err = p.Files.Changed(process.ArchiveOrFile(p.Files, path))
	if owner != nil && owner.Lists(path) {
		file.Changed = later(file.Changed, installTime(owner)) // uv links files in from its cache, with their old dates
	}
	file.MovedEarlier = window.Earliest.Before(window.Likely) && moveSince(p, path, window.Earliest) != nil
	return file
}

// dateLoadedFiles dates the module, its parents and its submodules, as far as they are in sys.modules.
func dateLoadedFiles(m *LoadedModule, lineageMemory []*pymem.Snapshot) FileDates {
	p := m.Running.Process
	var owner *dist.Dist
	if fresh := m.freshCopy(); fresh != nil {
		owner = fresh.Owner
	}
	var dates FileDates
	for _, name := range slices.Sorted(maps.Keys(p.Memory.Modules)) {
		var file string
		if i := slices.IndexFunc(m.InMemory.Levels, func(l Level) bool { return l.Name == name }); i >= 0 {
			file = m.InMemory.Levels[i].File
		} else if pyname.Within(name, m.Name) {
			file = loadedFile(p, p.Memory.Modules[name].File, nil)
		}
		if file == "" {
			continue
		}
		window := loadedWindow(m.Running, lineageMemory, name)
		if slices.Index(m.Running.Lineage, window.By) >= slices.Index(m.Running.Lineage, dates.Loader) {
			dates.Loader = window.By
		}
		dated := dateFile(p, file, owner, window)
		dated.Module = name
		dates.Files = append(dates.Files, dated)
	}
	return dates
}

// loadedWindow takes a worker to be as old as the first of its lineage to have an entry of sys.modules.
func loadedWindow(run *Running, lineageMemory []*pymem.Snapshot, name string) StartWindow {
	entry := run.Process.Memory.Modules[name]
	by, earliest := run.Lineage[0], time.Time{}
	for i, memory := range lineageMemory {
		if memory == nil {
			break
		}
		if other := memory.Modules[name]; other.Type != entry.Type || other.File != entry.File {
			earliest = by.Start
			break
		}
		by = run.Lineage[i]
	}
	if earliest.IsZero() {
		earliest = earliestStart(run)
	}
	return StartWindow{By: by, Likely: later(by.Start, entry.NotBefore), Earliest: later(earliest, entry.NotBefore)}
}

// dateFilesOnDisk dates every file of the package, since it is not known which are loaded.
func dateFilesOnDisk(r *core.Readers, m *LoadedModule) FileDates {
	dates := FileDates{NewHook: newHook(r.Files, m.Fresh.Deciding().Loads, m.Running.Master())}
	var paths []string
	for _, level := range m.Fresh.Levels {
		if level.Loads.Origin != "" {
			paths = append(paths, level.Loads.Origin)
		}
	}
	for _, dir := range m.Fresh.Found.Dirs {
		if !r.Files.IsDir(dir) {
			continue
		}
		below, err := r.Walker.Files(r.Ctx, dir, isNeverLoaded)
		paths = append(paths, below...)
		if err != nil {
			dates.ListErrs = append(dates.ListErrs, err)
		}
	}
	slices.Sort(paths)
	window := windowWithoutMemory(m.Running)
	for _, path := range slices.Compact(paths) {
		dates.Files = append(dates.Files, dateFile(m.Running.Process, path, m.Fresh.Found.Owner, window))
	}
	return dates
}

func isNeverLoaded(path string, isDir bool) bool {
	if isDir {
		return filepath.Base(path) == "tests"
	}
	return !slices.Contains([]string{".py", ".so", ".pyd"}, filepath.Ext(path))
}

// windowWithoutMemory allows that, unless a server preloads, only its workers load the application.
func windowWithoutMemory(run *Running) StartWindow {
	if slices.Contains(run.Process.Args, "--preload") {
		return StartWindow{By: run.Master(), Likely: run.Master().Start, Earliest: earliestStart(run)}
	}
	window := StartWindow{By: run.Lineage[0], Likely: run.Process.Start, Earliest: earliestStart(run)}
	if workers := run.Process.Workers(); len(workers) > 0 {
		window.Likely = slices.MinFunc(workers, func(a, b *procinfo.Process) int { return a.Start.Compare(b.Start) }).Start
	}
	return window
}

// earliestStart returns a time no later than the interpreter's start. Whoever
// adopts an orphan is older than the parent that it lost.
func earliestStart(run *Running) time.Time {
	if run.MasterKnown {
		return run.Master().Start
	}
	if adopter, err := run.Master().Parent(); err == nil {
		return adopter.Start
	}
	return time.Time{}
}

func installTime(d *dist.Dist) time.Time {
	info, err := d.Files.Stat(d.Dir)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
