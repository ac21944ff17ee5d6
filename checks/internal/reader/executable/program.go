package executable

import (
	"bytes"
	"cmp"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"selfcheck/checks/internal/reader/shellwords"
)

// A Program is what one path leads to.
type Program struct {
	// Chain holds the path and then each link target.
	Chain    []string
	Fault    Fault
	Modified time.Time
	// Script is nil for a file with no shebang.
	Script *Script
	// BareText reports a text file with no shebang, which only a shell will run.
	BareText bool
	// Shim is nil unless a version manager chooses what runs.
	Shim *Shim

	real string
}

// A Fault is why a program does not run.
type Fault int

const (
	Sound Fault = iota
	DeadLink
	LinkLoop
	IsDirectory
	NotExecutable
	DeadShebang
	NoShimTarget
)

// A Script is a file that names its interpreter.
type Script struct {
	// Interpreter is as written: a path, or a name that env looks up.
	Interpreter string
	Args        []string
	// Runs is the interpreter's program, or nil when there is none.
	Runs *Program
	// Unsplit reports several words after env without -S, which Linux passes on as one name.
	Unsplit bool
}

// Path is where the program was found.
func (p *Program) Path() string { return p.Chain[0] }

// File is the program's path with every link resolved.
func (p *Program) File() string { return p.real }

// Passed reports whether a search steps over this program.
func (p *Program) Passed() bool { return p.Fault >= DeadLink && p.Fault <= NotExecutable }

// Final returns the shim's target, or else p.
func (p *Program) Final() *Program {
	if p.Shim != nil && p.Shim.Target != nil {
		return p.Shim.Target.Final()
	}
	return p
}

// Inspect follows one path without running anything.
func (f Finder) Inspect(path string) *Program {
	chain, err := f.Files.Chain(path)
	p := &Program{Chain: chain, real: f.Files.Real(chain[len(chain)-1])}
	info, _ := f.Files.Stat(path)
	switch {
	case errors.Is(err, syscall.ELOOP):
		p.Fault = LinkLoop
	case info == nil:
		p.Fault = DeadLink
	case info.IsDir():
		p.Fault = IsDirectory
	case !f.Files.Executable(path):
		p.Fault = NotExecutable
	}
	if info == nil {
		return p
	}
	p.Modified = info.ModTime()
	head, _ := f.Files.Head(path, 2048) // what cannot be read may still run
	next, ok := f.deeper()
	if !ok {
		if bytes.HasPrefix(head, []byte("#!")) {
			p.Fault = LinkLoop
		}
		return p
	}
	p.Script = next.script(p, head)
	p.BareText = p.Script == nil && len(head) > 0 && !bytes.Contains(head, []byte{0})
	if p.Fault != Sound {
		return p
	}
	p.Shim = next.shim(p, string(head))
	if p.Shim != nil && p.Shim.Target == nil {
		p.Fault = NoShimTarget
	} else if p.Shim == nil && p.Script != nil && (p.Script.Unsplit || p.Script.Runs == nil || p.Script.Runs.Fault != Sound) {
		p.Fault = DeadShebang
	}
	return p
}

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

// IsPython reports whether a file is named as Python interpreters are.
func IsPython(path string) bool {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
	for _, stem := range []string{"python", "pypy"} {
		if rest, ok := strings.CutPrefix(name, stem); ok {
			return strings.Trim(strings.TrimRight(rest, "tdmw\r"), "0123456789.") == ""
		}
	}
	return false
}
