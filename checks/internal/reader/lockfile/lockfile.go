// Package lockfile reads the versions that uv.lock, poetry.lock and pylock.toml pin.
package lockfile

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// names are in the order of precedence: pylock.toml is often an export of another.
var names = []string{"uv.lock", "poetry.lock", "pylock.toml"}

// A Lock is one lock file.
type Lock struct {
	File string
	// Err says why it could not be read, and then it pins nothing.
	Err  error
	pins map[string][]pin
}

// A pin is one entry. A lock that forks has several for a name.
type pin struct {
	// version is empty for a local directory, whose version moves with its source.
	version string
	// markers say where it applies: anywhere if there are none, else where one holds.
	markers []string
}

// Find returns the lock of the project that dir lies in, or of its uv workspace, or nil.
func Find(fsys *files.FS, dir string) *Lock {
	root := fsys.Nearest(dir, slices.Concat(names, project.Markers(), []string{".git"})...)
	if root == "" {
		return nil
	}
	for _, name := range names {
		if file := filepath.Join(root, name); fsys.Exists(file) {
			return Read(fsys, file)
		}
	}
	if fsys.Nearest(root, "uv.lock") == "" {
		return nil
	}
	if file := filepath.Join(project.Read(fsys, root).WorkspaceRoot().Dir, "uv.lock"); fsys.Exists(file) {
		return Read(fsys, file)
	}
	return nil
}

// Read reads a lock file of any of the three kinds.
func Read(fsys *files.FS, file string) *Lock {
	text, err := fsys.ReadText(file)
	if err != nil {
		return &Lock{File: file, Err: err}
	}
	return Parse(file, text)
}

// Parse is Read for text that is already at hand.
func Parse(file, text string) *Lock {
	lock := &Lock{File: file, pins: map[string][]pin{}}
	linesBefore := 0
	for _, section := range sections(text) {
		doc, err := tomlfile.Parse(file, section)
		if err != nil {
			if syntax, ok := errors.AsType[*files.SyntaxError](err); ok && syntax.Line > 0 {
				syntax.Line += linesBefore
			}
			return &Lock{File: file, Err: err}
		}
		linesBefore += strings.Count(section, "\n")
		for _, entry := range slices.Concat(doc.Tables("package"), doc.Tables("packages")) {
			name := pyname.Identifier(entry.String("name"))
			lock.pins[name] = append(lock.pins[name], pinOf(entry))
		}
	}
	return lock
}

// sections cuts a lock before each package, and empties the lines that list one file to download.
// Those are nine tenths of a lock, and a large one is over the limit on the keys of one document.
func sections(text string) []string {
	var all []string
	var section strings.Builder
	for line := range strings.Lines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "[[package]]" || trimmed == "[[packages]]":
			all = append(all, section.String())
			section.Reset()
		case strings.HasSuffix(trimmed, "},") && (strings.HasPrefix(trimmed, "{ url = ") || strings.HasPrefix(trimmed, "{file = ")):
			line = "\n"
		}
		section.WriteString(line)
	}
	return append(all, section.String())
}

func pinOf(entry tomlfile.Table) pin {
	// These are the keys of uv, pylock.toml and Poetry, which may have a marker for each group.
	p := pin{markers: slices.Concat(entry.Strings("resolution-markers"), entry.Strings("marker"), entry.Strings("markers"))}
	if byGroup := entry.Table("markers"); byGroup != nil {
		for _, group := range entry.Strings("groups") {
			p.markers = append(p.markers, byGroup.String(group))
		}
	}
	source := entry.Table("source")
	localToUV := source.String("editable")+source.String("virtual")+source.String("directory") != ""
	if isLocal := localToUV || source.String("type") == "directory" || entry.Table("directory") != nil; !isLocal {
		p.version = entry.String("version")
	}
	return p
}

// Has reports whether the lock, which may be nil, has an entry for a distribution.
func (l *Lock) Has(name string) bool { return l != nil && len(l.pins[pyname.Identifier(name)]) > 0 }

// Versions returns those that the lock allows for a distribution in an environment, and
// none if it does not pin it there. There are several where a fork turns on what is not known.
func (l *Lock) Versions(name string, environment version.Environment) []string {
	mayHold := func(marker string) bool {
		truth, _ := environment.Evaluate(marker) // a faulty marker is undecided
		return truth != version.False
	}
	var versions []string
	for _, p := range l.pins[pyname.Identifier(name)] {
		if len(p.markers) > 0 && !slices.ContainsFunc(p.markers, mayHold) {
			continue
		}
		if p.version == "" {
			return nil
		}
		versions = append(versions, p.version)
	}
	return slices.Compact(versions)
}
