// Package envfile reads files of NAME=value lines.
package envfile

import (
	"regexp"
	"sort"
	"strings"

	"github.com/joho/godotenv"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// Read returns the variables of a file. A reference such as ${OTHER} is kept
// as written: its value depends on who loads the file, and expanding it to
// nothing would make a set variable look empty.
func Read(fsys *files.FS, path string) (host.Env, error) {
	text, err := fsys.ReadText(path)
	if err != nil {
		return nil, err
	}
	env, ok := parse(text)
	if !ok {
		return nil, &files.SyntaxError{Path: path, Line: faultyLine(text), Want: "a plain NAME=value line"}
	}
	return env, nil
}

// dollar stands in for $ while the library, which always expands, parses.
const dollar = "\uE000"

func parse(text string) (env host.Env, ok bool) {
	// The library indexes out of range on some malformed lines.
	defer func() { _ = recover() }()
	// It also takes a comment after an empty value for the value.
	text = regexp.MustCompile(`(?m)^([\w \t.]+=)[ \t]+#.*$`).ReplaceAllString(text, "$1")
	// A name alone passes the loader's own value on. systemd's comments and a shell's options set nothing.
	unassigned := regexp.MustCompile(`(?m)^[ \t]*(?:(?:export[ \t]+)?(\w+)|;.*|set(?:[ \t]+[-+]\w+)+(?: pipefail| allexport)?)[ \t\r]*$`)
	env = host.Env{}
	for _, line := range unassigned.FindAllStringSubmatch(text, -1) {
		env[line[1]] = "${" + line[1] + "}"
	}
	delete(env, "")
	parsed, err := godotenv.Unmarshal(strings.ReplaceAll(unassigned.ReplaceAllString(text, "#$0"), "$", dollar) + "\n")
	for name, value := range parsed {
		// The library takes readonly X=1 for a variable with a space in its name.
		if name == "" || strings.ContainsAny(name, " \t") {
			return nil, false
		}
		env[name] = strings.ReplaceAll(value, dollar, "$")
	}
	return env, err == nil && !strings.Contains(text, "\x00")
}

// faultyLine finds a line at which the file stops parsing, because the
// library's errors quote the text and give no position.
func faultyLine(text string) int {
	lines := files.Lines(text)
	return 1 + sort.Search(len(lines)-1, func(i int) bool {
		_, ok := parse(strings.Join(lines[:i+1], "\n"))
		return !ok
	})
}
