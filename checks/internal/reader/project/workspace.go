package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// IsApplication reports whether uv or Poetry installs only the project's dependencies, since it is no package.
func (p *Python) IsApplication() bool {
	doc, _ := tomlfile.Read(p.Files, p.File()) // Err has the fault
	uv := doc.Table("tool", "uv")
	if uv["package"] == false || doc.Table("tool", "poetry")["package-mode"] == false {
		return true
	}
	if doc.Table("build-system") != nil || uv["package"] == true {
		return false
	}
	if lock, err := p.Files.ReadText(filepath.Join(p.Dir, "uv.lock")); err == nil {
		return !strings.Contains(lock, `source = { editable = "." }`) // an early uv built every project
	}
	if p.workspace != nil {
		return true
	}
	// A member has the lock of its root, which says how uv took it.
	if root := p.Files.Nearest(p.Dir, "uv.lock"); root != "" {
		lock, _ := p.Files.ReadText(filepath.Join(root, "uv.lock"))
		return strings.Contains(lock, `source = { virtual = "`+files.Rel(root, p.Dir)+`" }`)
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
