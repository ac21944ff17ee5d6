package mcpconfig

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// location is a file that a template led to.
type location struct {
	file string
	// dir is the project or agent that the file belongs to, if any.
	dir string
	// inline says that file is "$NAME", and the text is that variable's value.
	inline bool
	// bundle is the plugin or extension that the file belongs to, if any.
	bundle *bundle
}

// locate returns the places that a template stands for, the nearest first.
//
// A template is a list of paths joined by " | ", of which the first that
// applies counts. A path may start with "GOOS:", may hold wildcards, and
// begins with one of these:
//
//	/           a machine-wide directory
//	~           the home directory
//	$NAME       a variable, if it is set
//	=NAME       a variable that holds the text itself
//	{app}       where this system keeps the settings of applications
//	{xdg}       the same, by the XDG convention on every system
//	{local}     Windows's local application data
//	{project}   the working directory and its parents within the project
//	{ancestor}  the same, and on beyond the project
//	{agent}     the directories of Lingtai agents
func (s *search) locate(template string) []location {
	for _, choice := range s.choices(template) {
		base, rest, _ := strings.Cut(choice, "/")
		if name, ok := strings.CutPrefix(base, "="); ok {
			if s.Env[name] == "" {
				continue
			}
			return []location{{file: "$" + name, inline: true}}
		}
		dirs := s.bases(base)
		if len(dirs) == 0 {
			continue
		}
		var found []location
		for _, dir := range dirs {
			matches := []string{filepath.Join(dir, rest)}
			if strings.Contains(rest, "*") {
				matches = s.Files.Glob(dir, rest)
			}
			if !inProject(base) {
				dir = ""
			}
			for _, file := range matches {
				found = append(found, location{file: file, dir: dir})
			}
		}
		return found
	}
	return nil
}

// choices returns the paths of a template that are meant for this system.
func (s *search) choices(template string) []string {
	var paths []string
	for choice := range strings.SplitSeq(template, " | ") {
		if goos, path, limited := strings.Cut(choice, ":"); !limited {
			paths = append(paths, choice)
		} else if goos == s.GOOS {
			paths = append(paths, path)
		}
	}
	return paths
}

// named fills a file name into each path of a template.
func named(template, file string) string { return strings.ReplaceAll(template, "%s", file) }

func inProject(base string) bool {
	return base == "{project}" || base == "{ancestor}" || base == "{agent}"
}

func (s *search) bases(base string) []string {
	switch base {
	case "{project}":
		return s.projectDirs()
	case "{ancestor}":
		return s.ancestors()
	case "{agent}":
		return s.agentDirs()
	}
	if dir := s.fixedBase(base); dir != "" {
		return []string{s.Files.Join(s.Cwd, dir)}
	}
	return nil
}

func (s *search) fixedBase(base string) string {
	switch {
	case base == "" && s.GOOS == "windows":
		return cmp.Or(s.SystemRoot, cmp.Or(s.Env["SYSTEMDRIVE"], "C:")+`\`)
	case base == "":
		return cmp.Or(s.SystemRoot, "/")
	case base[0] == '$':
		return s.Env[base[1:]]
	case base == "~" || s.Home == "":
		return s.Home
	case base == "{local}":
		return cmp.Or(s.Env["LOCALAPPDATA"], filepath.Join(s.Home, "AppData", "Local"))
	case base == "{app}" && s.GOOS == "windows":
		return cmp.Or(s.Env["APPDATA"], filepath.Join(s.Home, "AppData", "Roaming"))
	case base == "{app}" && s.GOOS == "darwin":
		return filepath.Join(s.Home, "Library", "Application Support")
	}
	return cmp.Or(s.Env["XDG_CONFIG_HOME"], filepath.Join(s.Home, ".config"))
}

// ancestors ends at the home directory, since what lies above is not the user's.
func (s *search) ancestors() []string {
	var dirs []string
	for dir := range files.Upwards(s.Cwd) {
		dirs = append(dirs, dir)
		if s.Files.Same(dir, s.Home) {
			break
		}
	}
	return dirs
}

// findRepository passes over a home directory that is kept in git.
func (s *search) findRepository() string {
	for _, dir := range s.ancestors() {
		if s.Files.Exists(filepath.Join(dir, ".git")) && !s.Files.Same(dir, s.Home) {
			return dir
		}
	}
	return ""
}

func (s *search) projectDirs() []string {
	dirs := s.ancestors()
	if i := slices.Index(dirs, s.repository); i >= 0 {
		return dirs[:i+1]
	}
	if last := len(dirs) - 1; last > 0 {
		return dirs[:last]
	}
	return dirs
}

// locateFor is locate from the point of view of a definition, whose project
// need not lie around the working directory when its file was named outright.
func (s *search) locateFor(d *definition, template string) []location {
	return s.from(d).locate(template)
}

func (s *search) from(d *definition) *search {
	if d.dir == "" || files.Within(s.Cwd, d.dir) {
		return s
	}
	q := s.Query
	q.Cwd = d.dir
	return newSearch(q)
}

// abs resolves a path from a config against dir.
func (s *search) abs(dir, path string) string { return s.Files.Join(dir, s.expandTilde(path)) }

func (s *search) expandTilde(path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return s.Home + path[1:]
	}
	return path
}
