// Package pytest works out what a run of pytest would put on the import path. It follows
// the rules of pytest 9, reads the project's files and runs none of them.
package pytest

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/words"
)

// The import modes.
const (
	Prepend   = "prepend"
	Append    = "append"
	Importlib = "importlib"
)

// A Run is what one command line of pytest comes to.
type Run struct {
	// Root is the rootdir. Config is "" when there is no config file.
	Root, Config, Mode string
	// Setting holds the entries of pythonpath.
	Setting []python.Entry
	// Files are the conftest.py files and test modules, in the order in which pytest imports them.
	Files []File
}

// A File is one that pytest imports by its path.
type File struct {
	Path string
	// Entry is the directory that pytest imports it from.
	Entry python.Entry
	// Package is the top of the package that it lies in, or "".
	Package    string
	IsConftest bool
}

// NoPathError says that pytest would stop at a path that is absent.
type NoPathError struct{ Path string }

func (e *NoPathError) Error() string { return e.Path + " does not exist" }

// NotFollowedError names what decides the path in a way that only running pytest shows.
type NotFollowedError struct{ Feature string }

func (e *NotFollowedError) Error() string { return e.Feature + " is not followed" }

type session struct {
	Run
	ctx        context.Context
	fsys       *files.FS
	cwd        string
	options    options
	settings   settings
	overridden map[string]bool
	// cutOff is the directory above which no conftest.py counts.
	cutOff string
	// seen holds the files imported, and the real paths of the directories collected.
	seen                      map[string]bool
	testNames, skippedFolders []string
	// err is the first setting that could not be split.
	err error
}

// Read follows the arguments of pytest, started in cwd.
func Read(ctx context.Context, fsys *files.FS, cwd string, env host.Env, args []string) (*Run, error) {
	s := &session{ctx: ctx, fsys: fsys, cwd: cwd, overridden: map[string]bool{}, seen: map[string]bool{}}
	fromEnv, err := splitWords(env["PYTEST_ADDOPTS"])
	if err != nil {
		return nil, &NotFollowedError{"PYTEST_ADDOPTS with an open quote"}
	}
	args = slices.Concat(fromEnv, args)
	early := parseOptions(args)
	if err = s.configure(early); err != nil {
		return nil, err
	}
	s.override(early)
	s.options = parseOptions(slices.Concat(s.list("addopts", ""), args))
	s.override(s.options)
	s.Mode = cmp.Or(s.options.last("--import-mode"), Prepend)
	if feature := s.notFollowed(); feature != "" {
		return nil, &NotFollowedError{feature}
	}
	s.readPythonPath()
	targets, err := s.targets()
	if err != nil {
		return nil, err
	}
	s.collect(targets)
	return &s.Run, cmp.Or(s.err, ctx.Err())
}

func (s *session) notFollowed() string {
	namespaces := strings.ToLower(strings.Join(s.list("consider_namespace_packages", "false"), ""))
	switch {
	case !words.In(s.Mode, "prepend append importlib"):
		return "an unknown --import-mode"
	case s.options.has("--pyargs"):
		return "--pyargs"
	case s.Mode != Importlib && words.In(namespaces, "true t yes y on 1"):
		return "consider_namespace_packages"
	case slices.ContainsFunc(s.options.operands, func(o operand) bool { return strings.HasPrefix(o.text, "@") }):
		return "a file of arguments"
	}
	return ""
}

func (s *session) list(key, byDefault string) []string {
	items, err := s.settings.list(key, byDefault)
	if err != nil && s.overridden[key] {
		s.err = cmp.Or(s.err, error(&NotFollowedError{"-o " + key + " with an open quote"}))
	} else if err != nil {
		s.err = cmp.Or(s.err, error(&files.SyntaxError{Path: s.Config, Want: "valid for pytest, since " + key + " has an open quote"}))
	}
	return items
}

func (s *session) readPythonPath() {
	base, file := s.cwd, s.Config
	if s.Config != "" {
		base = filepath.Dir(s.Config)
	}
	if s.overridden["pythonpath"] {
		file = ""
	}
	for _, dir := range s.list("pythonpath", "") {
		s.Setting = append(s.Setting, python.Entry{Dir: s.fsys.Join(base, dir), Source: python.FromPytestSetting, File: file})
	}
}

// targets returns the files and directories to collect: the arguments, else testpaths, else the current directory.
func (s *session) targets() ([]string, error) {
	var targets []string
	for _, arg := range s.options.operands {
		paths := s.pathsOf(arg.text)
		if len(paths) == 0 && !arg.mayBeValue {
			return nil, &NoPathError{s.abs(withoutNode(arg.text))}
		}
		targets = append(targets, paths...)
	}
	if len(targets) == 0 && s.cwd == s.Root {
		for _, pattern := range s.list("testpaths", "") {
			targets = append(targets, s.pathsOf(pattern)...)
		}
	}
	if len(targets) == 0 {
		return []string{s.cwd}, nil
	}
	return targets, nil
}

func withoutNode(arg string) string {
	path, _, _ := strings.Cut(arg, "::")
	return path
}

// pathsOf returns what exists of a path, a node id or a pattern.
func (s *session) pathsOf(arg string) []string {
	arg = withoutNode(arg)
	if path := s.abs(arg); s.fsys.Exists(path) {
		return []string{path}
	}
	return s.glob(s.cwd, filepath.ToSlash(filepath.Clean(arg)))
}

// glob matches as Python's does: ** stands for any depth, and no wildcard for a leading dot.
func (s *session) glob(dir, pattern string) []string {
	head, rest, deeper := strings.Cut(pattern, "/")
	var found []string
	switch {
	case pattern == "":
		return []string{dir}
	case head == "**":
		found = s.glob(dir, rest)
		for _, name := range s.fsys.Names(dir) {
			if below := filepath.Join(dir, name); name[0] != '.' && s.isRealDir(below) {
				found = append(found, s.glob(below, pattern)...)
			}
		}
	case head == "..":
		found = s.glob(filepath.Dir(dir), rest)
	default:
		for _, name := range s.fsys.Names(dir) {
			hidden := name[0] == '.' && !strings.HasPrefix(head, ".")
			reachable := !deeper || s.fsys.IsDir(filepath.Join(dir, name))
			if matches, _ := filepath.Match(head, name); matches && reachable && !hidden {
				found = append(found, s.glob(filepath.Join(dir, name), rest)...)
			}
		}
	}
	slices.Sort(found)
	return found
}

func (s *session) isRealDir(path string) bool {
	return s.ctx.Err() == nil && s.fsys.IsDir(path) && !s.fsys.IsLink(path)
}

func (s *session) abs(path string) string { return files.JoinAsText(s.cwd, path) }

func (s *session) dirOf(path string) string {
	if s.fsys.IsDir(path) {
		return path
	}
	return filepath.Dir(path)
}
