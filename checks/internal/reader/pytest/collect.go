package pytest

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
)

// collect lists the files that pytest imports. The conftest.py files of all targets, and of their test* folders, come first.
func (s *session) collect(targets []string) {
	s.testNames = s.list("python_files", "test_*.py *_test.py")
	s.skippedFolders = s.list("norecursedirs", "*.egg .* _darcs build CVS dist node_modules venv {arch}")
	switch {
	case s.options.has("--confcutdir"):
		s.cutOff = s.abs(s.options.last("--confcutdir"))
	case s.Config != "":
		s.cutOff = filepath.Dir(s.Config)
	default:
		s.cutOff = s.Root
	}
	for _, target := range targets {
		s.loadConftests(s.dirOf(target))
		for _, name := range s.fsys.Names(target) {
			if dir := filepath.Join(target, name); strings.HasPrefix(name, "test") && s.fsys.IsDir(dir) {
				s.loadConftests(dir)
			}
		}
	}
	for _, target := range targets {
		if s.fsys.IsDir(target) {
			s.collectDir(target)
		} else if filepath.Ext(target) == ".py" {
			s.load(target)
		}
	}
}

func (s *session) loadConftests(dir string) {
	for _, parent := range slices.Backward(slices.Collect(files.Upwards(dir))) {
		s.loadConftest(parent)
	}
}

func (s *session) loadConftest(dir string) {
	aboveCutOff := dir != s.cutOff && files.Within(s.cutOff, dir)
	if file := filepath.Join(dir, "conftest.py"); !aboveCutOff && !s.options.has("--noconftest") && s.fsys.IsFile(file) {
		s.load(file)
	}
}

func (s *session) collectDir(dir string) {
	resolved := s.fsys.Real(dir)
	if s.seen[resolved] || s.ctx.Err() != nil {
		return
	}
	s.seen[resolved] = true
	s.loadConftest(dir)
	entries, _ := s.fsys.List(dir) // pytest finds no tests there either
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch isDir := entry.IsDir() || !entry.Type().IsRegular() && s.fsys.IsDir(path); {
		case s.isIgnored(path):
		case isDir && s.recursesInto(path):
			s.collectDir(path)
		case !isDir && s.isTestModule(path):
			s.load(path)
		}
	}
}

func (s *session) isIgnored(path string) bool {
	return slices.ContainsFunc(s.options.values["--ignore"], func(ignored string) bool { return s.abs(ignored) == path }) ||
		slices.ContainsFunc(s.options.values["--ignore-glob"], func(pattern string) bool { return fnmatch(s.abs(pattern), path) })
}

func (s *session) recursesInto(dir string) bool {
	if filepath.Base(dir) == "__pycache__" || matchesAny(s.skippedFolders, dir) {
		return false
	}
	return s.options.has("--collect-in-virtualenv") || !python.IsEnvironment(s.fsys, dir)
}

func (s *session) isTestModule(path string) bool {
	name := filepath.Base(path)
	hasDoctests := s.options.has("--doctest-modules") && name != "setup.py" && name != "__main__.py"
	return filepath.Ext(name) == ".py" && (hasDoctests || matchesAny(s.testNames, path))
}

// matchesAny holds a pattern against the name, or against the end of the path if it has a separator.
func matchesAny(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if strings.Contains(pattern, "/") {
			return fnmatch("*/"+strings.TrimPrefix(pattern, "/"), path)
		}
		return fnmatch(pattern, filepath.Base(path))
	})
}

// fnmatch is Python's, whose * also crosses separators.
func fnmatch(pattern, path string) bool {
	flatten := func(text string) string { return strings.ReplaceAll(filepath.ToSlash(text), "/", "\x00") }
	matches, _ := filepath.Match(strings.ReplaceAll(flatten(pattern), "[!", "[^"), flatten(path))
	return matches
}

// load notes a file, and the first directory above it that is no package.
func (s *session) load(path string) {
	if s.seen[path] {
		return
	}
	s.seen[path] = true
	file := File{Path: path, IsConftest: filepath.Base(path) == "conftest.py"}
	file.Entry = python.Entry{Dir: filepath.Dir(path), Source: python.FromTestFile, File: path}
	for dir := range files.Upwards(filepath.Dir(path)) {
		name, marker := filepath.Base(dir), filepath.Join(dir, "__init__.py")
		if strings.Contains(name, ".") || !pyname.IsModule(name) || !s.fsys.IsFile(marker) {
			break
		}
		file.Package = name
		file.Entry = python.Entry{Dir: filepath.Dir(dir), Source: python.FromTestPackage, File: marker}
	}
	if file.IsConftest && file.Package == "" {
		file.Entry.Source = python.FromConftest
	}
	s.Files = append(s.Files, file)
}
