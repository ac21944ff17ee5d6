package gather

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/process"
	"selfcheck/checks/internal/pymem"
	"selfcheck/checks/internal/pyname"
	"selfcheck/checks/internal/python"
	"selfcheck/internal/files"
)

// Held is how a process holds one module, beside what a new interpreter would give.
type Held struct {
	Module string
	*Running
	// New is nil when the process's launch is not known.
	New *Import
	Age

	// The rest is read from memory.

	// Loaded reports whether the module itself is in sys.modules.
	Loaded bool
	// File is what the process has loaded, or would load from its own path. It may be a parent's.
	File string
	At   Place
	// Placeholder is the type of the object that stands in for the module, or for its parent Stub.
	Placeholder, Stub string
	// Differs is the file that a new interpreter loads in File's place, or "".
	Differs string
	// Own reports that the application itself put File within reach.
	Own bool
	// Version is the live one, and NewVersion the one on disk if that is another.
	Version, NewVersion string
	// Unreachable reports that the process cannot find what a new interpreter does.
	Unreachable bool
}

// Held examines modules of a process, whose memory was read for them if it can
// be. The launch is used only if it is usable.
func (r *Reader) Held(u *Running, l python.Launch, usable bool, modules ...string) []*Held {
	elders := start(func() []*pymem.Snapshot { return r.elders(u, modules) })
	var in *Interpreter
	if usable {
		go r.anticipate(l, modules[0])
		in = r.Interpreter(l, modules...)
	}
	var all []*Held
	for _, module := range modules {
		h := &Held{Module: module, Running: u}
		if usable {
			h.New = r.importIn(in, module)
		}
		if u.Memory != nil {
			r.fromMemory(h)
			h.dateLoaded(elders())
		} else if h.found() != nil {
			r.dateOnDisk(h)
		}
		all = append(all, h)
	}
	return all
}

// found returns what a new interpreter loads, or nil.
func (h *Held) found() *Copy {
	if h.New == nil {
		return nil
	}
	return h.New.Found
}

// newCopy returns what a new interpreter loads for the module or one of its parents, or nil.
func (h *Held) newCopy(name string) *Copy {
	if h.New == nil {
		return nil
	}
	if i := slices.IndexFunc(h.New.Levels, func(l *Level) bool { return l.Name == name }); i >= 0 {
		return h.New.Levels[i].Loads
	}
	return nil
}

func (r *Reader) fromMemory(h *Held) {
	_, h.Loaded = h.Memory.Modules[h.Module]
	parts := strings.Split(h.Module, ".")
	for i := range parts {
		name := strings.Join(parts[:i+1], ".")
		live, loaded := h.Memory.Modules[name]
		fresh := h.newCopy(name)
		if loaded && standsIn(live, fresh) {
			h.Placeholder, h.Stub = live.Type, name
			return
		}
		if !loaded && h.File == "" {
			live.File = h.onLivePath(name)
		}
		if live.File != "" && h.Differs == "" {
			h.File = files.Join(h.Cwd, live.File)
			h.compare(name, live, fresh)
		}
	}
	if h.File != "" {
		h.At = r.Place(h.File)
	}
	if c := h.found(); c != nil && !h.Loaded && h.File == "" && !c.Standard() {
		h.Unreachable = !r.reaches(h)
	}
}

// standsIn tells a placeholder from a module that replaces itself as it loads.
func standsIn(live pymem.Module, fresh *Copy) bool {
	hasCode := fresh != nil && fresh.Origin != "" && !fresh.Standard()
	if live.IsModule && (live.File != "" || len(live.Path) > 0 || !hasCode) || fresh != nil && fresh.Standard() && live.Type != "NoneType" {
		return false
	}
	var source string
	if hasCode {
		source, _ = files.ReadText(fresh.Origin) // one that cannot be read gives no excuse
	}
	return live.Type == "NoneType" || !strings.Contains(source, "modules[__name__]")
}

func (h *Held) livePath() []string {
	dirs := make([]string, len(h.Memory.Path))
	for i, entry := range h.Memory.Path {
		dirs[i] = files.Join(h.Cwd, entry)
	}
	return dirs
}

// onLivePath returns the file that a search of the live path finds first, or "".
func (h *Held) onLivePath(name string) string {
	for _, dir := range h.livePath() {
		stem := filepath.Join(dir, pyname.Path(name))
		candidates := slices.Concat([]string{filepath.Join(stem, "__init__.py")}, files.Glob(filepath.Dir(stem), filepath.Base(stem)+".*so"), []string{stem + ".py"})
		if i := slices.IndexFunc(candidates, files.IsFile); i >= 0 {
			return candidates[i]
		}
	}
	return ""
}

func (h *Held) compare(name string, live pymem.Module, fresh *Copy) {
	var owner *dist.Dist
	switch {
	case fresh == nil || fresh.Origin == "":
		h.Own = h.New != nil && h.New.Err == nil
	case files.Same(h.File, fresh.Origin):
		owner = fresh.Owner
	case h.ownDoing(name, fresh):
		h.Own = true
	default:
		h.Differs, owner = fresh.Origin, fresh.Owner
	}
	if live.Version == "" || h.Version != "" {
		return
	}
	h.Version = live.Version
	if stated := statedVersion(cmp.Or(h.Differs, h.File)); stated != "" && stated != live.Version {
		h.NewVersion = stated
	} else if stated == "" && installedSince(owner, h.Master()) && command.CompareVersions(owner.Version, live.Version) != 0 {
		h.NewVersion = owner.Version
	}
}

// ownDoing reports whether the application, and not an earlier state of its
// environment, made File win. Then a restart would load the same.
func (h *Held) ownDoing(name string, fresh *Copy) bool {
	root := filepath.Dir(h.File)
	if strings.HasPrefix(filepath.Base(h.File), "__init__.") {
		root = filepath.Dir(root)
	}
	root = filepath.Join(root, strings.Repeat("../", strings.Count(name, ".")))
	isRoot := func(dir string) bool { return files.Same(dir, root) }
	position := slices.IndexFunc(h.livePath(), isRoot)
	if position >= 0 && !slices.ContainsFunc(h.New.Dirs(), isRoot) {
		// Hooks add their entries behind site-packages.
		site := slices.IndexFunc(h.livePath(), dist.IsSite)
		return site < 0 || position < site
	}
	// It may also have moved an entry to the front, or loaded the file by its path. If the
	// way to the other copy is as it was at the start, only that explains the difference.
	routes := []string{fresh.Origin}
	if position < 0 {
		routes = append(routes, slices.DeleteFunc(h.livePath(), func(dir string) bool { return !dist.IsSite(dir) })...)
	}
	return newHook(fresh, h.Master()) == "" && !installedSince(fresh.Owner, h.Master()) && !slices.ContainsFunc(routes, func(path string) bool {
		changed, _ := files.Changed(path)
		return isAfter(changed, h.Master()) || linkChangedSince(path, h.Master()) != ""
	})
}

// reaches reports whether the process has the path entry or the finder through which a new interpreter finds the module.
func (r *Reader) reaches(h *Held) bool {
	c := h.New.Deciding().Loads
	if c.Kind == python.Namespace && c.Finder == "" {
		return slices.ContainsFunc(h.livePath(), func(dir string) bool { return files.IsDir(filepath.Join(dir, pyname.Path(h.Module))) })
	}
	if c.Finder == "" {
		return c.Entry == nil || slices.ContainsFunc(h.livePath(), func(dir string) bool { return files.Same(dir, c.Entry.Dir) })
	}
	return newHook(c, h.Master()) == ""
}

// elders reads the memory of the processes that this one was forked from. An entry is nil where that fails.
func (r *Reader) elders(u *Running, modules []string) []*pymem.Snapshot {
	snapshots := make([]*pymem.Snapshot, len(u.Lineage))
	snapshots[0] = u.Memory
	for i := 1; i < len(u.Lineage) && u.Memory != nil; i++ {
		if snapshot, err := pymem.Read(r.ctx, u.Lineage[i].PID, pymem.Query{Modules: modules}); err == nil {
			snapshots[i] = snapshot
		}
	}
	return snapshots
}

// loadedNames returns the entries of sys.modules that are the module, its parents and its submodules.
func (h *Held) loadedNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.Memory.Modules)), func(name string) bool {
		return h.Memory.Modules[name].File == "" || !pyname.Within(name, h.Module) && !pyname.Within(h.Module, name)
	})
}

// newHook returns the .pth file that leads to a copy if it was written after p started, and else "".
func newHook(c *Copy, p *process.Process) string {
	var hooks []string
	if c.From(python.FromPth) {
		hooks = append(hooks, c.Entry.Line.File)
	}
	if c.Finder != "" && c.Editable() {
		hooks = append(c.Owner.HookFiles(), c.Finder)
	}
	for _, hook := range hooks {
		// An installer may link an old file in from its cache, so the install's own date counts too.
		if changed, _ := files.Changed(hook); isAfter(changed, p) || installedSince(c.Owner, p) {
			return hook
		}
	}
	return ""
}

func installedSince(d *dist.Dist, p *process.Process) bool {
	return d != nil && isAfter(installTime(d), p)
}
