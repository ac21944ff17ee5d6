package executable

import (
	"bytes"
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/shellwords"
)

func (f Finder) script(p *Program, head []byte) *Script {
	words, searched, unsplit := parseShebang(head), false, false
	if len(words) > 1 && filepath.Base(words[0]) == "env" && f.Files.Executable(f.Files.Join(f.Cwd, words[0])) {
		splits := strings.HasPrefix(words[1], "--split") || words[1][0] == '-' && strings.Contains(words[1], "S")
		unsplit = runtime.GOOS == "linux" && len(words) > 2 && !splits
		words, searched = words[1:], true
		if splits {
			words = shellwords.Scan(strings.ReplaceAll(strings.Join(words, " "), "${HOME}", f.Env["HOME"]))
		}
		words = pastEnv(words)
	}
	if len(words) == 0 {
		return nil
	}
	if sibling, ok := strings.CutPrefix(words[0], besideScript); ok {
		words[0] = filepath.Join(filepath.Dir(p.File()), sibling)
	}
	s := &Script{Interpreter: words[0], Args: words[1:], Unsplit: unsplit}
	name := words[0]
	if !searched && !IsPath(name) {
		name = "./" + name
	}
	if hit := f.Find(name).First(); hit != nil {
		s.Runs = hit.Final()
	}
	return s
}

// parseShebang returns the interpreter and its arguments, looking through the
// sh preamble that installers write for long paths. As in the kernel, a
// carriage return is part of the name.
func parseShebang(head []byte) []string {
	rest, ok := bytes.CutPrefix(head, []byte("#!"))
	if !ok {
		return nil
	}
	line, body, _ := strings.Cut(string(rest), "\n")
	words := strings.FieldsFunc(line, func(c rune) bool { return c == ' ' || c == '\t' })
	if len(words) > 0 && strings.HasPrefix(body, "'''exec' ") {
		target, _, _ := strings.Cut(strings.TrimPrefix(body, "'''exec' "), ` "$0" "$@"`)
		if _, sibling, relocatable := strings.Cut(target, `")"/`); relocatable {
			return []string{besideScript + strings.Trim(sibling, `'"`)}
		}
		return []string{cmp.Or(strings.Trim(target, `'"`), words[0])}
	}
	return words
}

// pastEnv drops the options and assignments that come before env's command.
func pastEnv(words []string) []string {
	if len(words) > 0 && len(words[0]) > len("-S") {
		words[0] = strings.TrimPrefix(words[0], "-S")
	}
	for len(words) > 0 && (words[0][0] == '-' || strings.Contains(words[0], "=")) {
		if takesValue := slices.Contains([]string{"-u", "--unset", "-C", "--chdir", "-P"}, words[0]); takesValue && len(words) > 1 {
			words = words[1:]
		}
		words = words[1:]
	}
	return words
}

// besideScript starts the name of an interpreter in the script's own directory.
const besideScript = "$0/../"
