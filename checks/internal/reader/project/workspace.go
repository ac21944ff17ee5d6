package project

import (
	"path"
	"path/filepath"
	"slices"

	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// isUVApplication reports whether uv manages the project, and has no reason to build it.
func (p *Python) isUVApplication(doc tomlfile.Table) bool {
	uv := doc.Table("tool", "uv")
	if doc.Table("build-system") != nil || uv["package"] == true {
		return false
	}
	if p.workspace != nil || p.Files.Exists(filepath.Join(p.Dir, "uv.lock")) {
		return true
	}
	return uv != nil && !p.Files.Exists(filepath.Join(p.Dir, "setup.py"))
}

// Members returns the other projects of the uv workspace whose root p is.
func (p *Python) Members() []*Python {
	var dirs []string
	for _, pattern := range p.workspace.Strings("members") {
		dirs = append(dirs, p.Files.Glob(p.Dir, path.Join(pattern, "pyproject.toml"))...)
	}
	slices.Sort(dirs)
	var members []*Python
	for _, file := range slices.Compact(dirs) {
		if dir := filepath.Dir(file); dir != p.Dir && p.hasMember(dir) {
			members = append(members, Read(p.Files, dir))
		}
	}
	return members
}

func (p *Python) hasMember(dir string) bool {
	matches := func(pattern string) bool {
		matched, _ := path.Match(path.Clean(pattern), files.Rel(p.Dir, dir))
		return matched
	}
	return slices.ContainsFunc(p.workspace.Strings("members"), matches) && !slices.ContainsFunc(p.workspace.Strings("exclude"), matches)
}

// WorkspaceRoot returns the root of the uv workspace that p is a member of, and else p.
func (p *Python) WorkspaceRoot() *Python {
	if above := p.Files.Nearest(filepath.Dir(p.Dir), "pyproject.toml"); above != "" && p.workspace == nil {
		if root := Read(p.Files, above); root.hasMember(p.Dir) {
			return root
		}
	}
	return p
}
