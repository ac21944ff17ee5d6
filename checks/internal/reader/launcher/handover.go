package launcher

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// handsOver reports whether the code at the end of a walk is given a command
// of its own. No list holds every wrapper, so this goes by what the program can
// do and by what its arguments name.
func (w *walk) handsOver() bool {
	c := w.last
	c.Args = c.Args[slices.IndexFunc(c.Args, w.namesCode)+1:]
	if slices.ContainsFunc(c.Args, isOperand) && isExecUtility(w.Files, w.Path) {
		return true
	}
	// A wrapper has few arguments of its own, and each costs a search of PATH.
	const maxSearched = 200
	for i := range min(len(c.Args), maxSearched) {
		if startsCommand(w.Files, c, i) {
			return true
		}
	}
	return false
}

// namesCode spots the script or module among the arguments of its interpreter.
func (w *walk) namesCode(arg string) bool {
	if w.AsMain {
		return strings.HasSuffix(arg, w.Module)
	}
	return w.Path != "" && w.Files.Same(w.Files.Join(w.last.Cwd, arg), w.Path)
}

func isOperand(arg string) bool { return !strings.HasPrefix(arg, "-") }

// isExecUtility reports whether a file is a small native program that links to
// the C library's calls for becoming another command. This holds even when
// that command is absent. A server that links to them, as any in Rust may, is far larger.
func isExecUtility(fsys *files.FS, path string) bool {
	const largest = 256 << 10
	data, _ := fsys.Head(path, largest+1) // what cannot be read is judged by its arguments
	return len(data) <= largest && slices.ContainsFunc([]string{"execvp", "execvpe", "execlp"}, func(symbol string) bool {
		return bytes.Contains(data, []byte(symbol+"\x00"))
	})
}

const (
	// serverVerbs are subcommands of servers, and the names of unrelated programs too.
	serverVerbs = "mcp run serve server start stdio"
	// toolOptions are the words in options that tell a server its name, or which tool or file to use.
	toolOptions = "bin binary browser config editor executable file interpreter name path python shell"
)

// startsCommand reports whether a command line begins at an argument.
func startsCommand(fsys *files.FS, c Call, i int) bool {
	word, rest, option := c.Args[i], c.Args[i+1:], ""
	afterOptions := i > 0 && c.Args[i-1] == "--"
	if flag, value, joined := strings.Cut(word, "="); joined && !isOperand(flag) {
		word, rest, option = value, nil, flag
	} else if i > 0 && !afterOptions && !isOperand(c.Args[i-1]) && !strings.Contains(c.Args[i-1], "=") {
		option = c.Args[i-1]
	}
	path := fsys.Join(c.Cwd, word)
	isLine := false
	if line := strings.Fields(word); len(line) > 1 && !fsys.Exists(path) {
		word, rest, isLine = line[0], line[1:], true
		path = fsys.Join(c.Cwd, word)
	}
	hasArguments := len(rest) > 0 && (option == "" || isLine || !strings.HasPrefix(rest[0], "--"))
	switch {
	case word == "", !isOperand(word), hasScheme(word), executable.IsPath(word) && fsys.IsDir(path):
		return false
	case isLauncher(baseName(word)) && hasArguments:
		return true
	case words.AnyIn(option, toolOptions) && !isLine, i == 0 && words.In(word, serverVerbs):
		return false
	}
	program := executable.Finder{Files: fsys, Env: c.Env, Cwd: c.Cwd}.Runnable(word)
	if program == nil {
		return !fsys.Exists(path) && (afterOptions || words.In(filepath.Base(filepath.Dir(word)), "bin .bin Scripts"))
	}
	// In --log-level info, in a sentence, or as a folder named test, a word is a system utility only by chance.
	meansOtherwise := option != "" || isLine || fsys.Exists(path)
	if meansOtherwise && !executable.IsPath(word) && isSystemUtility(program) {
		return false
	}
	return !executable.IsPath(word) || program.Script != nil || isNamedLikeProgram(word)
}

// isNamedLikeProgram tells programs from data on file systems where every file is executable.
func isNamedLikeProgram(path string) bool {
	name := baseName(path)
	return filepath.Ext(name) == "" || isLauncher(name)
}

func isLauncher(name string) bool { return executable.IsPython(name) || runnerNamed(name) != nil }

func isSystemUtility(p *executable.Program) bool {
	inSystem := words.In(filepath.Dir(p.Path()), "/bin /sbin /usr/bin /usr/sbin")
	return inSystem && !words.AnyIn(filepath.Base(p.Path()), "mcp server")
}
