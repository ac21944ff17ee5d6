package dist

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"selfcheck/internal/files"
)

// A Line is a line of a .pth or .start file that does something.
type Line struct {
	File   string
	Number int
	// Dir is the directory that the line adds to the path. Else Code is what it
	// runs: an import statement, or a .start file's module:function.
	Dir, Code string
}

// startSince is the minor version of Python 3 that brought .start files and
// indented lines (PEP 829).
const startSince = 15

// minorOf returns the minor version that a site directory is for, and 0 where its path does not say.
func minorOf(site string) int {
	_, version, _ := strings.Cut(filepath.Base(filepath.Dir(site)), "3.")
	minor, _ := strconv.Atoi(strings.TrimSuffix(version, "t"))
	return minor
}

func isStartUpFile(name string) bool {
	return strings.HasSuffix(name, ".pth") || strings.HasSuffix(name, ".start")
}

// StartUpFiles returns the .pth and .start files of a site directory.
func StartUpFiles(fsys *files.FS, site string) []string {
	return slices.Concat(fsys.Glob(site, "[^.]*.pth"), fsys.Glob(site, "[^.]*.start"))
}

// ReadPth reads a .pth or .start file as site does. Like site, it makes
// nothing of a file that it cannot read. Where the version is not known, every
// line that some Python would follow is returned.
func ReadPth(fsys *files.FS, file string) []Line {
	text, _ := fsys.ReadText(file)
	minor := minorOf(filepath.Dir(file))
	lines := parseStartUp(file, text, minor == 0 || minor >= startSince)
	// A .start file takes the place of the import lines in its namesake.
	if stem, isPth := strings.CutSuffix(file, ".pth"); isPth && minor >= startSince && fsys.IsFile(stem+".start") {
		return slices.DeleteFunc(lines, func(line Line) bool { return line.Code != "" })
	}
	return lines
}

func parseStartUp(file, text string, pep829 bool) []Line {
	isStart := strings.HasSuffix(file, ".start")
	if isStart && !pep829 {
		return nil
	}
	var lines []Line
	for i, line := range files.Lines(text) {
		line = strings.TrimRight(line, " \t\r")
		if pep829 {
			line = strings.TrimSpace(line)
		}
		switch {
		case line == "" || line[0] == '#':
		case line[0] == ' ' || line[0] == '\t': // before PEP 829 the spaces are part of a name, which leads nowhere
		case isStart || strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "import\t"):
			lines = append(lines, Line{File: file, Number: i + 1, Code: line})
		default:
			lines = append(lines, Line{File: file, Number: i + 1, Dir: files.JoinAsText(filepath.Dir(file), line)})
		}
	}
	return lines
}

// module returns the first module that the line imports, or "".
func (l Line) module() string {
	if strings.HasSuffix(l.File, ".start") {
		module, _, _ := strings.Cut(l.Code, ":")
		return module
	}
	if words := strings.Fields(strings.ReplaceAll(l.Code, ";", " ")); len(words) > 1 {
		return words[1]
	}
	return ""
}
