package launcher

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
	"selfcheck/internal/memo"
	"selfcheck/internal/words"
)

// handsOver reports whether the code at the end of a walk is given a command
// of its own, or is a system utility. No list holds every wrapper, so this goes by what the program can
// do and by what its arguments name.
func (w *walk) handsOver() bool {
	c := w.last
	c.Args = c.Args[slices.IndexFunc(c.Args, w.namesCode)+1:]
	if w.Kind == Code && isSystemUtility(w.Path) {
		return true
	}
	head, _ := w.Files.Head(w.Path, largestWrapper+1) // what cannot be read is judged by its arguments
	isNative := bytes.Contains(head, []byte{0})
	w.HasOperand = slices.ContainsFunc(c.Args, isOperand)
	if w.HasOperand && execsArguments(head, isNative) {
		return true
	}
	// A wrapper has few arguments of its own, and each costs a search of PATH.
	const maxSearched = 200
	for i := range min(len(c.Args), maxSearched) {
		if startsCommand(w.Files, c, i, isNative) {
			return true
		}
	}
	return false
}

// ModuleRunsItsArguments is the sign of a wrapper for a Python module, whose file only an interpreter can find.
func ModuleRunsItsArguments(fsys *files.FS, file string) bool {
	head, _ := fsys.Head(file, largestWrapper) // what cannot be read shows no sign
	return runsItsArguments(string(head))
}

// namesCode spots the script or module among the arguments of its interpreter.
func (w *walk) namesCode(arg string) bool {
	if w.AsMain {
		return strings.HasSuffix(arg, w.Module)
	}
	return w.Path != "" && w.Files.Same(w.Files.Join(w.last.Cwd, arg), w.Path)
}

func mayTakeValue(arg string) bool {
	return !isOperand(arg) && arg != "--" && !strings.Contains(arg, "=")
}

func isOperand(arg string) bool { return !strings.HasPrefix(arg, "-") }

func execsArguments(head []byte, isNative bool) bool {
	if isNative {
		return isExecUtility(head)
	}
	return runsItsArguments(string(head))
}

const largestWrapper = 256 << 10

// isExecUtility reports whether a file is a small native program that links to
// the C library's calls for becoming another command. This holds even when
// that command is absent. A server that links to them, as any in Rust may, is far larger.
func isExecUtility(head []byte) bool {
	return len(head) <= largestWrapper && slices.ContainsFunc([]string{"execvp", "execvpe", "execlp"}, func(symbol string) bool {
		return bytes.Contains(head, []byte(symbol+"\x00"))
	})
}

const startingCalls = `os\.exec[lv]p?e?|os\.system|subprocess\.\w+|Popen|create_subprocess_exec|spawn(?:Sync)?|execFile(?:Sync)?|execSync`

var (
	readsArgv      = memo.Pattern(`\.argv\b|\bimport\b.*\bargv\b|\bargv\b[\w\s,]*\}|from sys import [*(]`)
	assignsArgv    = memo.Pattern(`(?m)(?:^|;)[ \t]*(?:const |let |var )?\[?(\w+)[\w, .*\]]*= *(?:sys|process)\.argv *(?:\[[1-9]|\.slice)`)
	takesRemainder = memo.Pattern(`add_argument\(\s*["'](\w+)["'][^()]*REMAINDER`)
	startsProgram  = memo.Pattern(`\b(?:` + startingCalls + `)\(\s*\[?\*?([\w.]+?)(?:\.slice)?(\[0\]|[\[(,)\s])`)
)

// runsItsArguments reports whether a Python or JavaScript source starts a program that its own command line
// names, directly or through one variable. A server that starts a tool of its own choice, or itself again, does not.
func runsItsArguments(source string) bool {
	if !strings.Contains(source, "argv") && !strings.Contains(source, "REMAINDER") {
		return false
	}
	holders := []string{"sys.argv", "process.argv"}
	// In code that never reads its command line, argv is the usual name for that of a child.
	if readsArgv().MatchString(source) {
		holders = append(holders, "argv")
	}
	for _, match := range assignsArgv().FindAllStringSubmatch(source, -1) {
		holders = append(holders, match[1])
	}
	var attributes []string
	for _, match := range takesRemainder().FindAllStringSubmatch(source, -1) {
		attributes = append(attributes, "."+match[1])
	}
	for _, call := range startsProgram().FindAllStringSubmatch(source, -1) {
		program := call[1]
		restarts := strings.HasSuffix(program, "argv") && call[2] == "[0]"
		if !restarts && (slices.Contains(holders, program) || slices.Contains(attributes, filepath.Ext(program))) {
			return true
		}
	}
	return false
}

const (
	// serverVerbs are subcommands of servers, and the names of unrelated programs too.
	serverVerbs = "mcp run serve server start stdio"
	// toolOptions are the words in options that tell a server its name, or which tool or file to use.
	toolOptions = "bin binary browser config editor executable file interpreter name path python shell"
)

// startsCommand reports whether a command line begins at an argument of the code, which may be a native program.
func startsCommand(fsys *files.FS, c Call, i int, isNative bool) bool {
	word, rest, option := c.Args[i], c.Args[i+1:], ""
	afterOptions := i > 0 && c.Args[i-1] == "--"
	if flag, value, joined := strings.Cut(word, "="); joined && !isOperand(flag) {
		word, rest, option = value, nil, flag
	} else if i > 0 && mayTakeValue(c.Args[i-1]) {
		option = c.Args[i-1]
	}
	path := fsys.Join(c.Cwd, word)
	isLine := false
	if line := strings.Fields(word); len(line) > 1 && !fsys.Exists(path) {
		word, rest, isLine = line[0], line[1:], true
		path = fsys.Join(c.Cwd, word)
	}
	isOptionValue := option != "" && !isLine
	hasArguments := len(rest) > 0 && (!isOptionValue || !strings.HasPrefix(rest[0], "--"))
	switch {
	case word == "", !isOperand(word), hasScheme(word), executable.IsPath(word) && fsys.IsDir(path):
		return false
	case isLauncher(baseName(word)) && hasArguments:
		return true
	case isLauncher(word) && len(rest) == 0 && !afterOptions: // as in --allow git node: alone, it starts no server
		return false
	case words.AnyIn(option, toolOptions) && !isLine, i == 0 && words.In(word, serverVerbs):
		return false
	}
	program := executable.Finder{Files: fsys, Env: c.Env, Cwd: c.Cwd}.Runnable(word)
	if program == nil {
		return !fsys.Exists(path) && (afterOptions || words.In(filepath.Base(filepath.Dir(word)), "bin .bin Scripts"))
	}
	// In --log-level info, in a sentence, or as a folder named test, a word is a system utility only by chance.
	// So it is among the arguments of a script, whose source would have shown that it runs them.
	isScriptArgument := !isNative && !afterOptions
	meansOtherwise := option != "" || isLine || fsys.Exists(path)
	isBareUtility := !executable.IsPath(word) && isSystemUtility(program.Path())
	if isBareUtility && (meansOtherwise || isScriptArgument) {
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

func isSystemUtility(path string) bool {
	inSystem := words.In(filepath.Dir(path), "/bin /sbin /usr/bin /usr/sbin")
	return inSystem && !words.AnyIn(filepath.Base(path), "mcp server")
}
