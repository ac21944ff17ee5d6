package live

import (
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// A moduleDater dates the thousands of files that a process may hold, and looks at each directory once.
type moduleDater struct {
	r   *core.Readers
	run *Running
	// earliest is the start of the oldest process known to have held this one's memory.
	earliest time.Time
	// lineageMemory is needed only where something has changed since then.
	lineageMemory func() []*pymem.Snapshot
	ways          map[string]way
	owners        map[string][]*dist.Dist
}

// A moduleFile is the file of a loaded module.
type moduleFile struct {
	name, path string
	// touched is moved by a new name, new content and a new hard link alike. It is zero for a file that is gone.
	touched time.Time
	isLink  bool
}

// A way is the path to a directory.
type way struct {
	real string
	// changed reports a link or a directory on it that got its name after the earliest start.
	changed bool
}

// dateOtherModules dates every loaded module but the script and those that belong to named, which may be "".
func dateOtherModules(r *core.Readers, run *Running, named string, lineageMemory func() []*pymem.Snapshot) FileDates {
	p := run.Process
	dater := moduleDater{r, run, run.Master().Start, lineageMemory, map[string]way{}, map[string][]*dist.Dist{}}
	names := slices.Sorted(maps.Keys(p.Memory.Modules))
	// One file may be loaded under several names.
	seen := map[string]bool{"": true, run.Script.Path: true}
	for _, name := range names {
		if named != "" && (pyname.Within(name, named) || pyname.Within(named, name)) {
			seen[loadedFile(p, p.Memory.Modules[name].File, nil)] = true
		}
	}
	var loaded []moduleFile
	for _, name := range names {
		if path := loadedFile(p, p.Memory.Modules[name].File, nil); !seen[path] && !process.IsPerProcess(path) {
			seen[path] = true
			loaded = append(loaded, moduleFile{name: name, path: path})
		}
	}
	dater.lookUp(loaded)
	dates := FileDates{Files: slices.Grow([]DatedFile(nil), len(loaded))}
	for _, module := range loaded {
		if r.Ctx.Err() != nil {
			break
		}
		if file := dater.date(module); !files.Absent(file.Err) || dater.wasRemoved(module.path) {
			dates.Files = append(dates.Files, file)
		}
	}
	return dates
}

// lookUp fills in what the file system says of each file. These system calls are
// most of the cost of dating, so a long list is shared among the processors.
func (d *moduleDater) lookUp(loaded []moduleFile) {
	const batchSize = 256
	view := d.run.Process.Files
	var workers parallel.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range slices.Chunk(loaded, batchSize) {
		workers.Go(func() error {
			for i := 0; i < len(batch) && d.r.Ctx.Err() == nil; i++ {
				batch[i].touched, batch[i].isLink = view.Linked(batch[i].path), view.IsLink(batch[i].path)
			}
			return nil
		})
	}
	_ = workers.Wait() // no worker fails
}

func (d *moduleDater) date(module moduleFile) DatedFile {
	p, name, path, touched := d.run.Process, module.name, module.path, module.touched
	untouched := !touched.IsZero() && !isAfter(touched, d.earliest) && !module.isLink
	rerouted := d.wayTo(filepath.Dir(path)).changed
	if untouched && !rerouted {
		start := d.run.Master().Start
		return DatedFile{Module: name, Path: path, Changed: touched, Window: StartWindow{By: d.run.Master(), Likely: start, Earliest: start}}
	}
	window := loadedWindow(d.run, d.lineageMemory(), name)
	file := DatedFile{Path: path, Window: window}
	if rerouted || module.isLink {
		file = dateFile(p, path, nil, window)
	} else {
		file.Changed, file.Err = p.Files.Changed(process.ArchiveOrFile(p.Files, path))
	}
	if !isAfter(file.Changed, window.Likely) {
		file.Changed = later(file.Changed, d.installed(name, path)) // uv links files in from its cache, with their old dates
	}
	file.Module = name
	return file
}

func (d *moduleDater) wayTo(dir string) way {
	known, ok := d.ways[dir]
	if ok {
		return known
	}
	p, parent := d.run.Process, filepath.Dir(dir)
	switch {
	case parent == dir:
		known = way{real: dir}
	case p.Files.IsLink(dir):
		known = way{p.Files.Real(dir), moveSince(p, dir, d.earliest) != nil}
	default:
		above := d.wayTo(parent)
		known.real = filepath.Join(above.real, filepath.Base(dir))
		mayBeRenamed := isAfter(p.Files.Linked(dir), d.earliest) && !files.Within(p.Cwd, known.real)
		known.changed = above.changed || mayBeRenamed && wasRenamed(p, known.real, d.earliest)
	}
	d.ways[dir] = known
	return known
}

// installed returns when a file's distribution was installed, if its site directory has changed since the start.
func (d *moduleDater) installed(name, path string) time.Time {
	site := siteOf(path)
	top, _, _ := strings.Cut(name, ".")
	key := filepath.Join(site, top)
	if _, known := d.owners[key]; !known && site != "" {
		d.owners[key] = nil
		if changed, _ := d.r.Files.Changed(site); isAfter(changed, d.earliest) {
			d.owners[key] = d.r.Dists.Related([]string{site}, top)
		}
	}
	for _, owner := range d.owners[key] {
		if owner.Lists(path) {
			return installTime(owner)
		}
	}
	return time.Time{}
}

// siteOf returns the site directory that a file lies in, or "".
func siteOf(path string) string {
	for dir := range files.Upwards(path) {
		if dist.IsSite(dir) {
			return dir
		}
	}
	return ""
}

// wasRemoved tells a file that was taken from under the process from one that never existed, as in a
// frozen program, and from one that the process generated in a temporary directory, loaded and deleted.
func (d *moduleDater) wasRemoved(path string) bool {
	view := d.run.Process.Files
	for dir := range files.Upwards(path) {
		info, err := view.Stat(dir)
		if err != nil {
			continue
		}
		isShared := info.Mode()&fs.ModeSticky != 0 || dir == filepath.Clean(d.run.Process.Env["TMPDIR"])
		isScratch := isAfter(view.Created(dir), d.earliest) && !dist.InSite(path) && len(view.Glob(dir, "*.py")) == 0
		lostEntry := isAfter(view.Linked(view.Real(dir)), d.earliest) && !isShared && !isScratch
		return lostEntry || d.wayTo(dir).changed
	}
	return false
}

// readAbsentEntries keeps those entries that now have something to import. named may be "".
func readAbsentEntries(p *process.Process, named string) []AbsentEntry {
	var entries []AbsentEntry
	for _, cached := range p.Memory.AbsentEntries {
		path := p.Files.Join(p.Cwd, cached)
		if !p.Files.IsDir(path) || !project.HoldsModules(p.Files, path) {
			continue
		}
		source := filepath.Join(path, pyname.Path(named))
		wanted := named != "" && p.Memory.Modules[named].Type == ""
		entries = append(entries, AbsentEntry{path, wanted && (p.Files.IsDir(source) || p.Files.IsFile(source+".py"))})
	}
	return entries
}
