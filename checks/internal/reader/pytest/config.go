package pytest

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/ini.v1"

	"selfcheck/checks/internal/reader/shellwords"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// configNames are in the order in which pytest tries them in each directory.
var configNames = []string{"pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"}

// settings holds strings, which pytest splits as a shell would, and TOML's own values.
type settings map[string]any

// list returns a setting as words, or the default's words if it is not set.
func (s settings) list(key, byDefault string) ([]string, error) {
	switch value := s[key].(type) {
	case nil:
		return strings.Fields(byDefault), nil
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = fmt.Sprint(item)
		}
		return items, nil
	default:
		return splitWords(fmt.Sprint(value))
	}
}

// splitWords splits as Python's shlex does, to which operators and # are plain characters.
func splitWords(text string) ([]string, error) {
	const special, standIn = "|&;<>()$`#", '\uE000' // a range of private use
	hidden := strings.Map(func(c rune) rune {
		if strings.ContainsRune(special, c) {
			return standIn + c
		}
		return c
	}, text)
	found, err := shellwords.Split(hidden)
	for i, word := range found {
		found[i] = strings.Map(func(c rune) rune {
			if c > standIn && strings.ContainsRune(special, c-standIn) {
				return c - standIn
			}
			return c
		}, word)
	}
	return found, err
}

// readConfig returns nil for a file that does not configure pytest.
func readConfig(fsys *files.FS, file string) (settings, error) {
	switch filepath.Ext(file) {
	case ".toml":
		return readTOML(fsys, file)
	case ".ini":
		return readINI(fsys, file, "pytest")
	case ".cfg":
		return readINI(fsys, file, "tool:pytest")
	}
	return nil, nil
}

func isOwnFile(file string) bool {
	return strings.HasPrefix(strings.TrimPrefix(filepath.Base(file), "."), "pytest.")
}

func readTOML(fsys *files.FS, file string) (settings, error) {
	document, err := tomlfile.Read(fsys, file)
	if err != nil {
		return nil, err
	}
	native, older := document.Table("tool", "pytest"), document.Table("tool", "pytest", "ini_options")
	switch {
	case isOwnFile(file) && document.Table("pytest") == nil:
		return settings{}, nil
	case isOwnFile(file):
		return settings(document.Table("pytest")), nil
	case len(older) > 0 && len(native) > 1:
		return nil, &files.SyntaxError{Path: file, Want: "valid for pytest, which refuses [tool.pytest] beside [tool.pytest.ini_options]"}
	case len(native) == 0:
		return nil, nil
	case older != nil && len(native) == 1:
		return settings(older), nil
	}
	return settings(native), nil
}

func readINI(fsys *files.FS, file, section string) (settings, error) {
	text, err := fsys.ReadText(file)
	if err != nil {
		return nil, err
	}
	// To pytest, an empty line or a comment does not end a value of several lines.
	lines := slices.DeleteFunc(files.Lines(text), func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "" || line[0] == '#' || line[0] == ';'
	})
	document, err := ini.LoadSources(ini.LoadOptions{
		AllowPythonMultilineValues: true, IgnoreInlineComment: true, IgnoreContinuation: true, PreserveSurroundedQuote: true,
		ReaderBufferSize: len(text) + 1,
	}, []byte(strings.Join(lines, "\n")+"\n"))
	switch {
	case err != nil:
		return nil, &files.SyntaxError{Path: file, Want: "valid INI"}
	case document.HasSection(section):
		found := settings{}
		for _, key := range document.Section(section).Keys() {
			found[key.Name()] = key.Value()
		}
		return found, nil
	case document.HasSection("pytest"):
		return nil, &files.SyntaxError{Path: file, Want: "valid for pytest, which wants [tool:pytest] there"}
	case isOwnFile(file):
		return settings{}, nil
	}
	return nil, nil
}

// locateConfig finds the first config at or above any of dirs. Failing that, any pyproject.toml counts.
func locateConfig(fsys *files.FS, dirs ...string) (file string, found settings, err error) {
	pyproject := ""
	for _, start := range dirs {
		for dir := range files.Upwards(start) {
			for _, name := range configNames {
				file = filepath.Join(dir, name)
				if !fsys.IsFile(file) {
					continue
				}
				if found, err = readConfig(fsys, file); found != nil || err != nil {
					return file, found, err
				}
				if name == "pyproject.toml" {
					pyproject = cmp.Or(pyproject, file)
				}
			}
		}
	}
	return pyproject, nil, nil
}

// configure settles the rootdir and the config file, as pytest's determine_setup does.
func (s *session) configure(o options) (err error) {
	var dirs []string
	for _, arg := range o.operands {
		for _, path := range s.pathsOf(arg.text) {
			dirs = append(dirs, s.dirOf(path))
		}
	}
	ancestor := cmp.Or(commonAncestor(dirs...), s.cwd)
	if named := o.last("--config-file"); named != "" {
		s.Config = s.abs(named)
		s.settings, err = readConfig(s.fsys, s.Config)
	} else {
		s.Config, s.settings, err = locateConfig(s.fsys, ancestor)
	}
	if o.has("--rootdir") {
		s.Root = s.abs(o.last("--rootdir"))
		if !s.fsys.IsDir(s.Root) {
			return &NoPathError{s.Root}
		}
		return err
	}
	if s.Config == "" {
		if s.Root = s.fsys.Nearest(ancestor, "setup.py"); s.Root != "" {
			return nil
		}
		s.Config, s.settings, err = locateConfig(s.fsys, dirs...)
	}
	if s.Config != "" {
		s.Root = filepath.Dir(s.Config)
	} else if s.Root = commonAncestor(s.cwd, ancestor); s.Root == filepath.Dir(s.Root) {
		s.Root = ancestor
	}
	return err
}

// override applies each -o NAME=VALUE.
func (s *session) override(o options) {
	if s.settings == nil {
		s.settings = settings{}
	}
	for _, assignment := range o.values["--override-ini"] {
		key, value, _ := strings.Cut(assignment, "=")
		s.settings[key] = value
		s.overridden[key] = true
	}
}

func commonAncestor(dirs ...string) string {
	if len(dirs) == 0 {
		return ""
	}
	for ancestor := range files.Upwards(dirs[0]) {
		if !slices.ContainsFunc(dirs, func(dir string) bool { return !files.Within(dir, ancestor) }) {
			return ancestor
		}
	}
	return dirs[0]
}
