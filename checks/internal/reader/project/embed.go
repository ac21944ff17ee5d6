package project

import (
	"path"
	"path/filepath"
	"strings"

	"selfcheck/internal/files"
)

// GoEmbeds answers for the files of one module, and reads each directory once.
type GoEmbeds struct {
	Files    *files.FS
	Module   string
	patterns map[string][]string
}

// Reaches reports whether a go:embed line takes in the file, or something below the directory.
func (e *GoEmbeds) Reaches(file string) bool {
	for dir := range files.Upwards(filepath.Dir(file)) {
		if !files.Within(dir, e.Module) {
			break
		}
		parts := strings.Split(files.Rel(dir, file), "/")
		for _, pattern := range e.patternsIn(dir) {
			wanted := strings.Split(pattern, "/")
			n := min(len(parts), len(wanted))
			if matched, _ := path.Match(path.Join(wanted[:n]...), path.Join(parts[:n]...)); matched {
				return true
			}
		}
	}
	return false
}

func (e *GoEmbeds) patternsIn(dir string) []string {
	if patterns, known := e.patterns[dir]; known {
		return patterns
	}
	var patterns []string
	for _, file := range e.Files.Glob(dir, "*.go") {
		source, _ := e.Files.ReadText(file) // what cannot be read is dated all the same
		for line := range strings.Lines(source) {
			if list, ok := strings.CutPrefix(strings.TrimSpace(line), "//go:embed "); ok && !strings.HasSuffix(file, "_test.go") {
				for pattern := range strings.FieldsSeq(list) {
					patterns = append(patterns, strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:"))
				}
			}
		}
	}
	if e.patterns == nil {
		e.patterns = map[string][]string{}
	}
	e.patterns[dir] = patterns
	return patterns
}
