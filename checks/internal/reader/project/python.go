// Package project reads what a source tree says of itself.
package project

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// Python is a Python project.
type Python struct {
	Files *files.FS
	Dir   string
	// Name is empty when the project does not state it outright.
	Name, Version string
	// Requirements and Extras are PEP 508 strings.
	Requirements, Extras []string
	// Conditional are those of Requirements that Poetry's own table gives with more than a version, such as a platform.
	Conditional []string
	// RequiresPython is a specifier, or "".
	RequiresPython string
	// Scripts are the commands, and EntryPoints maps each to its module:function.
	Scripts     []string
	EntryPoints map[string]string
	// Added maps a slashed path in a build to the file or directory that the settings copy there.
	Added map[string]string
	// Poetry reports whether Poetry manages the project's environment.
	Poetry bool
	// Virtual reports a project that is never installed: one of settings or dependencies alone.
	Virtual bool
	// Err says why pyproject.toml could not be read.
	Err error

	// roots are the directories that may hold top-level packages.
	roots []string
	// declared maps the packages that the build settings name to where they are.
	declared map[string]string
	// include and exclude are patterns of the packages that a build takes.
	// With no include, it takes the one that is named like the project.
	include, exclude []string
	// omitted are patterns of the files that a build leaves out.
	omitted []string
	// workspace is the table of a uv workspace's root, or nil.
	workspace tomlfile.Table
}

var markers = []string{"pyproject.toml", "setup.py", "setup.cfg"}

// Markers returns the names of the files that make a directory a project.
func Markers() []string { return slices.Clone(markers) }

// Find returns the nearest project at or above dir, within its checkout, or nil.
func Find(fsys *files.FS, dir string) *Python {
	return At(fsys, fsys.Nearest(dir, append(markers[:len(markers):len(markers)], ".git")...))
}

// At returns the project whose root is dir, or nil.
func At(fsys *files.FS, dir string) *Python {
	if !IsRoot(fsys, dir) {
		return nil
	}
	return Read(fsys, dir)
}

// Read takes dir for the root of a project, even one with no build settings.
func Read(fsys *files.FS, dir string) *Python {
	p := &Python{Files: fsys, Dir: dir, declared: map[string]string{}}
	doc, err := tomlfile.Read(fsys, p.File())
	if !files.Absent(err) {
		p.Err = err
	}
	p.Name = cmp.Or(doc.String("project", "name"), doc.String("tool", "poetry", "name"))
	p.Version = cmp.Or(doc.String("project", "version"), doc.String("tool", "poetry", "version"))
	p.Poetry = fsys.Exists(filepath.Join(dir, "poetry.lock")) || doc.Table("tool", "poetry") != nil

	p.readRequirements(doc)
	p.readScripts(doc)
	if doc.Table("project") == nil {
		p.readLegacy()
	}
	optedOut := doc.Table("tool", "uv")["package"] == false || doc.Table("tool", "poetry")["package-mode"] == false
	p.Virtual = optedOut || p.Name == "" && doc.Table("build-system") == nil
	p.workspace = doc.Table("tool", "uv", "workspace")
	p.readLayout(doc.Table("tool"))
	p.readSelection(doc)
	p.readContents(doc.Table("tool"))
	return p
}

func (p *Python) readRequirements(doc tomlfile.Table) {
	p.RequiresPython = doc.String("project", "requires-python")
	p.Requirements = doc.Strings("project", "dependencies")
	for _, extra := range doc.Keys("project", "optional-dependencies") {
		p.Extras = append(p.Extras, doc.Strings("project", "optional-dependencies", extra)...)
	}
	if doc.Table("project")["dependencies"] != nil {
		return
	}
	// Poetry's own table counts only in the absence of the standard one.
	poetry := doc.Table("tool", "poetry")
	var inExtras []string
	for _, extra := range poetry.Keys("extras") {
		inExtras = append(inExtras, poetry.Strings("extras", extra)...)
	}
	p.Extras = append(p.Extras, inExtras...)
	p.Requirements = slices.DeleteFunc(poetry.Keys("dependencies"), func(name string) bool {
		return name == "python" || slices.ContainsFunc(inExtras, func(extra string) bool { return pyname.Same(extra, name) }) ||
			slices.ContainsFunc(poetry.Tables("dependencies", name), func(t tomlfile.Table) bool { return t["optional"] == true })
	})
	p.Conditional = slices.DeleteFunc(slices.Clone(p.Requirements), func(name string) bool { return poetry.String("dependencies", name) != "" })
}

func (p *Python) readScripts(doc tomlfile.Table) {
	p.EntryPoints = map[string]string{}
	tables := []tomlfile.Table{doc.Table("tool", "poetry", "scripts"), doc.Table("project", "gui-scripts"), doc.Table("project", "scripts")}
	for _, scripts := range tables {
		for name := range scripts {
			if target := pyname.EntryPoint(scripts.String(name)); target != "" {
				p.EntryPoints[name] = target
			}
		}
	}
	p.Scripts = slices.Sorted(maps.Keys(p.EntryPoints))
}

// File is the project's pyproject.toml, which may be absent.
func (p *Python) File() string { return filepath.Join(p.Dir, "pyproject.toml") }

// Marker is the file that makes the directory a project.
func (p *Python) Marker() string {
	for _, name := range markers {
		if file := filepath.Join(p.Dir, name); p.Files.Exists(file) {
			return file
		}
	}
	return p.File()
}

// Label is the project's name, or a word in its place: a workspace's root and an application need none.
func (p *Python) Label() string {
	if p.workspace != nil {
		return cmp.Or(p.Name, "workspace")
	}
	return cmp.Or(p.Name, "application")
}

// IsNamed reports whether the project builds the distribution of that name.
func (p *Python) IsNamed(distribution string) bool {
	return p != nil && p.Name != "" && pyname.Same(p.Name, distribution)
}

// IsRoot reports whether dir is the top of a Python project.
func IsRoot(fsys *files.FS, dir string) bool {
	return dir != "" && slices.ContainsFunc(markers, func(name string) bool { return fsys.Exists(filepath.Join(dir, name)) })
}
