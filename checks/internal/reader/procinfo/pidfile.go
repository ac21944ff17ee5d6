package procinfo

import (
	"strconv"
	"strings"

	"selfcheck/internal/files"
)

// ReadPidfile returns the PID on the first line of a file that is not blank.
// Later lines are ignored, since PostgreSQL and others keep more there.
func ReadPidfile(path string) (int, error) {
	const enough = 4096
	head, err := files.Host().Head(path, enough)
	if err != nil {
		return 0, err
	}
	pid, line := parsePidfile(head)
	if pid == 0 {
		return 0, &files.SyntaxError{Path: path, Line: line, Want: "a file that starts with a process id"}
	}
	return pid, nil
}

// parsePidfile returns a pid of 0 for a fault, and a line of 0 for a blank file.
func parsePidfile(data []byte) (pid, line int) {
	for i, text := range files.Lines(files.Text(data)) {
		// A daemon written in C may store the end of its string too.
		if text = strings.Trim(text, " \t\r\x00"); text == "" {
			continue
		}
		number, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return 0, i + 1
		}
		return int(number), i + 1
	}
	return 0, 0
}
