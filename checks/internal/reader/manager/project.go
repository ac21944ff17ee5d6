// Package manager reads which tool manages a Python project, and which one owns an environment.
package manager

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// A Tool makes environments from a project's settings.
type Tool int

const (
	// None is for what people manage themselves, with pip or the like.
	None Tool = iota
	UV
	Poetry
	Pixi
	Tox
	Nox
)

// A Project is a directory with the settings that an environment is made from.
type Project struct {
	Tool Tool
	// Root is a real path: that of the workspace, for one of its members.
	Root string
	// Name is empty when the root states none.
	Name string
	// Checkout is the top of the git checkout around it, or "".
	Checkout string
	// Locals are the projects that the tool installs from directories.
	Locals []Local
	// Workspace reports that uv has members besides the root.
	Workspace bool
	// StandardLock is the project's pylock.toml, which belongs to no one tool, or "".
	StandardLock string

	locked []string
}

// A Local is a distribution whose source is a directory, and which no registry may stand in for.
type Local struct{ Name, Dir string }

// LocalAt returns the name of the local project in dir, or "".
func (p Project) LocalAt(dir string) string {
	for _, local := range p.Locals {
		if files.Equal(local.Dir, dir) {
			return local.Name
		}
	}
	return ""
}

// Locks reports whether the lock file of uv or Poetry has a distribution.
func (p Project) Locks(name string) bool { return slices.Contains(p.locked, pyname.Identifier(name)) }

// nearestProject returns the directory of the nearest project within dir's checkout, or the checkout, or "".
func nearestProject(fsys *files.FS, dir string) string {
	return fsys.Nearest(dir, "pyproject.toml", "pixi.toml", "setup.py", "setup.cfg", ".git")
}

// settings is empty for a file that is absent or malformed. The project's own reader reports the latter.
func settings(fsys *files.FS, dir, name string) tomlfile.Table {
	doc, _ := tomlfile.Read(fsys, filepath.Join(dir, name))
	return doc
}

func nameIn(doc tomlfile.Table) string {
	if name := doc.String("project", "name"); name != "" {
		return name
	}
	return doc.String("tool", "poetry", "name")
}

// toolOf goes by lock files first, since settings outlive a move to another tool.
func toolOf(fsys *files.FS, dir string, doc tomlfile.Table) Tool {
	has := func(name string) bool { return fsys.Exists(filepath.Join(dir, name)) }
	switch {
	case has("uv.lock"):
		return UV
	case has("poetry.lock"):
		return Poetry
	case has("pixi.toml"), doc.Table("tool", "pixi") != nil:
		return Pixi
	case doc.Table("tool", "uv", "workspace") != nil, doc.Table("tool", "uv", "sources") != nil:
		return UV
	case doc.Table("tool", "poetry") != nil:
		return Poetry
	}
	return None
}

// readProject reads the project in root as a tool sees it. With None, the project's files choose the tool.
func readProject(fsys *files.FS, root string, tool Tool) Project {
	doc := settings(fsys, root, "pyproject.toml")
	if tool == None {
		tool = toolOf(fsys, root, doc)
	}
	p := Project{Tool: tool, Root: root, Name: nameIn(doc), Checkout: fsys.Nearest(root, ".git")}
	if lock := filepath.Join(root, "pylock.toml"); fsys.Exists(lock) {
		p.StandardLock = lock
	}
	if tool != Pixi {
		p.Locals = []Local{{p.Name, root}}
	}
	switch tool {
	case UV:
		members := uvMembers(fsys, root, doc)
		p.Locals, p.Workspace = append(p.Locals, members...), len(members) > 0
		p.addPaths(fsys, doc.Table("tool", "uv", "sources"))
		p.locked = lockedNames(fsys, filepath.Join(root, "uv.lock"))
	case Poetry:
		p.addPaths(fsys, doc.Table("tool", "poetry", "dependencies"))
		p.locked = lockedNames(fsys, filepath.Join(root, "poetry.lock"))
	case Pixi:
		for _, manifest := range []tomlfile.Table{settings(fsys, root, "pixi.toml"), doc.Table("tool", "pixi")} {
			p.addPaths(fsys, manifest.Table("pypi-dependencies"))
			for _, feature := range manifest.Keys("feature") {
				p.addPaths(fsys, manifest.Table("feature", feature, "pypi-dependencies"))
			}
		}
	}
	return p
}

// projectAround returns the project in dir, or the workspace above it that installs it.
func projectAround(fsys *files.FS, dir string) Project {
	own := readProject(fsys, dir, None)
	if len(own.locked) > 0 || dir == own.Checkout {
		return own
	}
	if above := nearestProject(fsys, filepath.Dir(dir)); above != "" && above != dir {
		if outer := projectAround(fsys, above); outer.Tool != None && outer.LocalAt(dir) != "" {
			return outer
		}
	}
	return own
}

func (p *Project) addPaths(fsys *files.FS, dependencies tomlfile.Table) {
	for _, name := range dependencies.Keys() {
		if path := dependencies.String(name, "path"); path != "" {
			p.Locals = append(p.Locals, Local{name, fsys.Real(fsys.Join(p.Root, path))})
		}
	}
}

func uvMembers(fsys *files.FS, root string, doc tomlfile.Table) []Local {
	matching := func(key string) []string {
		var dirs []string
		for _, pattern := range doc.Strings("tool", "uv", "workspace", key) {
			dirs = append(dirs, fsys.Glob(root, filepath.ToSlash(filepath.Clean(pattern)))...)
		}
		return dirs
	}
	excluded := append(matching("exclude"), root)
	return localsIn(fsys, slices.DeleteFunc(matching("members"), func(dir string) bool { return slices.Contains(excluded, dir) }))
}

func localsIn(fsys *files.FS, dirs []string) []Local {
	var locals []Local
	for _, dir := range dirs {
		if name := nameIn(settings(fsys, dir, "pyproject.toml")); name != "" {
			locals = append(locals, Local{name, fsys.Real(dir)})
		}
	}
	return locals
}

// lockedNames scans for the line that both tools write for a package. Parsing a whole lock file would slow every check.
func lockedNames(fsys *files.FS, file string) []string {
	text, _ := fsys.ReadText(file)
	var names []string
	for line := range strings.Lines(text) {
		if name, ok := strings.CutPrefix(line, `name = "`); ok {
			names = append(names, pyname.Identifier(strings.TrimRight(name, "\"\r\n")))
		}
	}
	return names
}
