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

// readRoute describes the directory from which file was imported as name. fresh may be nil.
func readRoute(m *LoadedModule, name, file string, fresh *imports.Copy) Route {
	p, master := m.Running.Process, m.Running.Master()
	root := filepath.Dir(file)
	if isInit(file) {
		root = filepath.Dir(root)
	}
	root = filepath.Join(root, strings.Repeat("../", strings.Count(name, ".")))
	path := livePath(p)
	position := positionOf(p.Files, root, path)
	route := Route{OnLivePath: position >= 0, OnFreshPath: positionOf(p.Files, root, m.Fresh.Dirs()) >= 0, IsSite: dist.IsSite(root)}
	if route.OnLivePath {
		route.AheadOfSites = !slices.ContainsFunc(path[:position+1], dist.IsSite)
	} else {
		route.InProject = project.Find(p.Files, root).Locate(name) != ""
	}
	if fresh != nil && fresh.Origin != "" {
		route.AheadOfFreshSite = route.OnLivePath && position < positionOf(p.Files, fresh.Site(), path)
		changed, _ := p.Files.Changed(fresh.Origin)
		rerouted := newHook(p.Files, fresh, master) != "" || moveSince(p, fresh.Origin, master.Start) != nil
		route.FreshChanged = rerouted || isAfter(changed, master.Start)
	}
	return route
}

func positionOf(fsys *files.FS, dir string, path []string) int {
	return slices.IndexFunc(path, func(entry string) bool { return fsys.Same(entry, dir) })
}

// changedSite returns a site directory on the live path, or a .pth file in one, that has changed since the start.
func changedSite(run *Running) string {
	fsys := run.Process.Files
	for _, dir := range livePath(run.Process) {
		if !dist.IsSite(dir) {
			continue
		}
		for _, path := range append(fsys.Glob(dir, "*.pth"), dir) {
			if changed, _ := fsys.Changed(path); isAfter(changed, run.Master().Start) {
				return path
			}
		}
	}
	return ""
}

// reachesFresh reports whether the process has the path entry or the finder through which a new interpreter finds the module.
func reachesFresh(m *LoadedModule) bool {
	p, c := m.Running.Process, m.Fresh.Deciding().Loads
	switch {
	case c.Finder != "":
		return newHook(p.Files, c, m.Running.Master()) == ""
	case c.Kind == python.Namespace:
		return slices.ContainsFunc(livePath(p), func(dir string) bool { return p.Files.IsDir(filepath.Join(dir, pyname.Path(m.Name))) })
	}
	return c.Entry == nil || positionOf(p.Files, c.Entry.Dir, livePath(p)) >= 0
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
