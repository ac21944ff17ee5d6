// Package python turns a launch into a resolution: given an interpreter, a
// directory, an environment and a script, where would each import load from?
package python

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A Launch is one way of starting Python.
type Launch struct {
	// Interpreter keeps its links, since resolving them would lose the venv.
	Interpreter string
	Choice      Choice
	Cwd         string
	// Script is empty for python -c and python -m.
	Script string
	// Options holds the letters of the interpreter's options, such as "I" or "sE".
	Options string
	Env     host.Env
	// Foreign reports whether Env is a process's or a config's. Nothing that
	// such an environment points to is ever run.
	Foreign bool
	// Kernel reports whether IPython will move the current directory behind the standard library.
	Kernel bool
	// SearchPath, unless it is empty, is searched in place of sys.path, by the path finder alone.
	// It is data: no hook is run, and nothing is imported from it.
	SearchPath []string
	// Added is what a test runner puts on the path once Python has started.
	Added Additions
}

// Additions are entries around the path that Python starts with.
type Additions struct {
	// Before leads the whole path. Each of After ends it, unless it is on the path already.
	Before, After []Entry
	// SetUpCode reports that the runner also runs code of the project first, as pytest does a conftest.py.
	SetUpCode bool
}

func dirsOf(entries []Entry) []string {
	dirs := make([]string, len(entries))
	for i, entry := range entries {
		dirs[i] = entry.Dir
	}
	return dirs
}

// A Choice says how an interpreter was arrived at.
type Choice struct {
	// By names the flag, variable or rule. It is the program's own wording.
	By string
	// File is the profile, script, kernel or config that named the interpreter.
	File string
	// Unasked reports whether selfcheck found the interpreter by itself.
	Unasked bool
}

func (l Launch) has(options string) bool { return strings.ContainsAny(l.Options, options) }

// variable returns one of Python's own variables, unless an option hides them.
func (l Launch) variable(name string) string {
	if l.has("IE") {
		return ""
	}
	return l.Env[name]
}

// pythonPath returns the entries of PYTHONPATH as Python takes them.
func (l Launch) pythonPath() []string {
	var entries []string
	for _, entry := range filepath.SplitList(l.variable("PYTHONPATH")) {
		entry = files.JoinAsText(l.Cwd, entry)
		if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// first returns the entry that leads the path, or "" when there is none.
func (l Launch) first(fsys *files.FS) string {
	switch {
	case l.has("IP"):
		return ""
	case fsys.IsDir(l.Script):
		return l.Script
	case l.Script != "":
		return filepath.Dir(fsys.Real(l.Script))
	}
	return l.Cwd
}

// Customizer returns a sitecustomize or usercustomize on PYTHONPATH, or "".
func (l Launch) Customizer(fsys *files.FS) string {
	for _, entry := range l.pythonPath() {
		for _, name := range []string{"sitecustomize.py", "sitecustomize/__init__.py", "usercustomize.py"} {
			if path := filepath.Join(entry, name); fsys.IsFile(path) {
				return path
			}
		}
	}
	return ""
}

// CommandLine is what Python makes of its arguments.
type CommandLine struct {
	Options string
	// At most one of these is set. Code is the text after -c.
	Module, Script, Code string
}

// ParseArgs reads the arguments that follow the interpreter's name.
func ParseArgs(args []string) CommandLine {
	var line CommandLine
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--check-hash-based-pycs":
			i++
			continue
		case strings.HasPrefix(arg, "--"):
			continue
		case arg == "-":
			return line
		case !strings.HasPrefix(arg, "-"):
			line.Script = arg
			return line
		}
		at := strings.IndexAny(arg, "cmWX")
		if at < 0 {
			line.Options += arg[1:]
			continue
		}
		line.Options += arg[1:at]
		value := arg[at+1:]
		if value == "" && i+1 < len(args) {
			i++
			value = args[i]
		}
		switch arg[at] {
		case 'c':
			line.Code = value
			return line
		case 'm':
			line.Module = value
			return line
		}
	}
	return line
}
