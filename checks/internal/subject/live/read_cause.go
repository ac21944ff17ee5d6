package live

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/internal/files"
)

// entryOf returns the directory from which File was imported as name, and its position on the live path or -1.
func (h *LoadedModule) entryOf(name string) (root string, position int) {
	root = filepath.Dir(h.File)
	if isInit(h.File) {
		root = filepath.Dir(root)
	}
	root = filepath.Join(root, strings.Repeat("../", strings.Count(name, ".")))
	return root, slices.IndexFunc(h.livePath(), func(dir string) bool { return h.Files.Same(dir, root) })
}

// leadsSites reports whether a position is one that no hook can have taken, since hooks add their entries behind site-packages.
func (h *LoadedModule) leadsSites(position int) bool {
	return position >= 0 && !slices.ContainsFunc(h.livePath()[:position+1], dist.IsSite)
}

// siteThatMayHaveLed is changedSite, if a hook can have led to File.
func (h *LoadedModule) siteThatMayHaveLed(name string) string {
	root, position := h.entryOf(name)
	if h.leadsSites(position) || dist.IsSite(root) || position < 0 && project.Find(h.Files, root).Locate(name) == "" {
		return ""
	}
	return h.changedSite()
}

// changedSite returns a site directory on the live path, or a .pth file in one, that has changed since the start.
func (h *LoadedModule) changedSite() string {
	for _, dir := range h.livePath() {
		if !dist.IsSite(dir) {
			continue
		}
		for _, path := range append(h.Files.Glob(dir, "*.pth"), dir) {
			if changed, _ := h.Files.Changed(path); isAfter(changed, h.Master().Start) {
				return path
			}
		}
	}
	return ""
}

// ownDoing reports whether the application, and not an earlier state of its
// environment, made File win. Then a restart would load the same.
func (h *LoadedModule) ownDoing(name string, fresh *imports.Copy) bool {
	root, position := h.entryOf(name)
	if position >= 0 && !slices.ContainsFunc(h.New.Dirs(), func(dir string) bool { return h.Files.Same(dir, root) }) {
		if h.leadsSites(position) {
			return true
		}
		// A site directory that the application adds in front is not one that a new interpreter has.
		return dist.IsSite(root) && position < slices.IndexFunc(h.livePath(), func(dir string) bool { return h.Files.Same(dir, fresh.Site()) })
	}
	// It may also have moved an entry to the front, or loaded the file by its path. If the
	// way to the other copy is as it was at the start, only that explains the difference.
	master := h.Master()
	changed, _ := h.Files.Changed(fresh.Origin)
	return newHook(h.Files, fresh, master) == "" && !installedSince(fresh.Owner, master) && !isAfter(changed, master.Start) &&
		moveSince(h.Process, fresh.Origin, master.Start) == nil && (position >= 0 || h.changedSite() == "")
}

// reaches reports whether the process has the path entry or the finder through which a new interpreter finds the module.
func (h *LoadedModule) reaches() bool {
	c := h.New.Deciding().Loads
	if c.Kind == python.Namespace && c.Finder == "" {
		return slices.ContainsFunc(h.livePath(), func(dir string) bool { return h.Files.IsDir(filepath.Join(dir, pyname.Path(h.Module))) })
	}
	if c.Finder == "" {
		return c.Entry == nil || slices.ContainsFunc(h.livePath(), func(dir string) bool { return h.Files.Same(dir, c.Entry.Dir) })
	}
	return newHook(h.Files, c, h.Master()) == ""
}

// newHook returns the .pth file that leads to a copy if it was written after p started, and else "".
func newHook(fsys *files.FS, c *imports.Copy, p *procinfo.Process) string {
	var hooks []string
	if c.From(python.FromPth) {
		hooks = append(hooks, c.Entry.Line.File)
	}
	if c.Finder != "" && c.Editable() {
		hooks = append(c.Owner.HookFiles(), c.Finder)
	}
	for _, hook := range hooks {
		// An installer may link an old file in from its cache, so the install's own date counts too.
		if changed, _ := fsys.Changed(hook); isAfter(changed, p.Start) || installedSince(c.Owner, p) {
			return hook
		}
	}
	return ""
}

func installedSince(d *dist.Dist, p *procinfo.Process) bool {
	return d != nil && isAfter(installTime(d), p.Start)
}
