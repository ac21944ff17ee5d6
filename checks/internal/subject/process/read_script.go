package process

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// A scriptSyntax is as much of an interpreter's options as it takes to find its script.
type scriptSyntax struct {
	// These are short options: those that leave no script, those with a value,
	// and those whose value can only follow at once.
	inline, valued, attached string
	// These are lists of options that are a whole argument, as long ones are.
	wholeInline, wholeValued string
	// endings, if set, tell a script from a subcommand or a class.
	endings string
}

func syntaxOf(program string) (syntax scriptSyntax, known bool) {
	switch strings.TrimRight(executable.CommandName(program), "0123456789.-") {
	case "sh", "ash", "bash", "dash", "ksh", "mksh", "zsh":
		return scriptSyntax{inline: "cs", valued: "oO", wholeValued: "--rcfile --init-file"}, true
	case "node", "nodejs":
		return scriptSyntax{wholeInline: executable.NodeInline, wholeValued: executable.NodeValued}, true
	case "bun", "deno":
		return scriptSyntax{inline: "e", wholeInline: "--eval", endings: ".js .mjs .cjs .jsx .ts .tsx"}, true
	case "perl":
		return scriptSyntax{inline: "eE", valued: "I", attached: "CDFMdimx"}, true
	case "ruby":
		return scriptSyntax{inline: "eS", valued: "CEIr", attached: "FWix"}, true
	case "php":
		return scriptSyntax{inline: "arS", valued: "cdz"}, true
	case "lua", "luajit":
		return scriptSyntax{valued: "el"}, true
	case "tclsh":
		return scriptSyntax{inline: "e"}, true
	case "java":
		return scriptSyntax{endings: ".jar .war .java"}, true
	}
	return scriptSyntax{}, false
}

// script returns the argument that names the script, or "".
func (s scriptSyntax) script(args []string, exists func(string) bool) string {
	var mayBeValue bool
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, _, joined := strings.Cut(arg, "=")
		switch {
		case arg == "", arg == "-", words.In(name, s.wholeInline):
			return ""
		case words.In(arg, s.wholeValued):
			i++
		case strings.HasPrefix(arg, "--"):
			mayBeValue = !joined && arg != "--"
			continue
		case arg[0] == '-' || arg[0] == '+':
			at := strings.IndexAny(arg, s.inline+s.valued+s.attached)
			if at > 0 && strings.IndexByte(s.inline, arg[at]) >= 0 {
				return ""
			}
			if at == len(arg)-1 && strings.IndexByte(s.valued, arg[at]) >= 0 {
				i++
			}
		case s.endings != "":
			// A class path may name files that were never there.
			followsJarOption := i > 0 && args[i-1] == "-jar"
			namedAsScript := words.In(filepath.Ext(arg), s.endings) && !joined
			if namedAsScript && (followsJarOption || exists(arg)) {
				return arg
			}
		case !mayBeValue || exists(arg) || words.In(filepath.Ext(arg), ".js .mjs .cjs .ts .sh .rb"):
			return arg
		}
		mayBeValue = false
	}
	return ""
}

// Interprets reports whether the executable is one that runs scripts.
func (p *Process) Interprets() bool {
	_, known := syntaxOf(p.Exe)
	return known || executable.IsPython(p.Exe)
}

// TitleHidesScript leaves out Python, whose code --module finds without the script.
func (p *Process) TitleHidesScript() bool {
	_, interprets := syntaxOf(p.Exe)
	args := slices.DeleteFunc(slices.Clone(p.Args), func(arg string) bool { return strings.TrimSpace(arg) == "" })
	if !interprets || len(args) != 1 {
		return false
	}
	_, ownName := syntaxOf(strings.TrimPrefix(args[0], "-")) // a login shell is -bash
	return !ownName && !p.Files.Same(p.StartedAs(args[0]), p.Exe)
}

// pythonLine returns what a Python makes of the process's arguments. A title leaves it empty.
func (p *Process) pythonLine() python.CommandLine {
	if len(p.Args) == 0 || !executable.IsPython(p.Args[0]) && !executable.IsPython(p.Exe) {
		return python.CommandLine{}
	}
	return python.ParseArgs(p.Args[1:])
}

// scriptName returns the script as the process was given it, or "". launched is the name given to exec.
func (p *Process) scriptName(launched string) string {
	line := p.pythonLine()
	switch {
	case p.Memory != nil && p.Memory.MainFile != "":
		return p.Memory.MainFile
	case line.Script != "":
		return line.Script
	case line.Module != "":
		return p.mainModule(line.Module)
	case launched != "" && HasShebang(p.Files, p.Locate(launched)):
		return launched
	case len(p.Args) < 2:
		return ""
	}
	// The kernel names a process after its script, which follows the shebang's one argument.
	for _, arg := range p.Args[1:min(3, len(p.Args))] {
		if launched == "" && p.IsNamedAfter(arg) && HasShebang(p.Files, p.Locate(arg)) {
			return arg
		}
	}
	for _, program := range []string{p.Exe, p.Args[0]} {
		if syntax, known := syntaxOf(program); known {
			return syntax.script(p.Args[1:], func(arg string) bool { return p.locateScript(arg) != "" })
		}
	}
	return ""
}

// IsNamedAfter reports whether the kernel's short name for the process is that of a file.
func (p *Process) IsNamedAfter(path string) bool {
	const longestName = 15
	base := filepath.Base(path)
	return p.Name == base || p.Name == base[:min(len(base), longestName)]
}

// mainModule returns the file that python -m runs, if it lies where the process was started.
func (p *Process) mainModule(module string) string {
	return cmp.Or(p.Locate(pyname.Path(module)+"/__main__.py"), p.Locate(pyname.Path(module)+".py"))
}

// meanings returns the paths that a name may have stood for when the process
// started. The process may have changed its directory since.
func (p *Process) meanings(name string) []string {
	paths := []string{p.Files.Join(p.startDir(), name), p.Files.Join(p.Env["PWD"], name)}
	return slices.DeleteFunc(paths, func(path string) bool { return name == "" || !filepath.IsAbs(path) })
}

// Locate returns what a name that the process used at its start leads to now, or "".
func (p *Process) Locate(name string) string {
	for _, path := range p.meanings(name) {
		if p.Files.Exists(ArchiveOrFile(p.Files, path)) {
			return path
		}
	}
	return ""
}

// locateScript is locate for a script, which may be named by its directory or without its ending.
func (p *Process) locateScript(name string) string {
	if path := p.Locate(name); path != "" && !p.Files.IsDir(path) {
		return path
	}
	if p.pythonLine().Script != "" {
		return p.Locate(name + "/__main__.py")
	}
	for _, path := range p.meanings(name) {
		if file := executable.NodeEntry(p.Files, path); file != "" {
			return file
		}
	}
	return ""
}

// FindScript returns the path of the script, which may be gone. lost reports
// a relative name, given in a directory that is not known.
func (p *Process) FindScript(launched string) (script string, lost bool) {
	name := p.scriptName(launched)
	if name == "" || IsPerProcess(name) {
		return "", false
	}
	if path := p.locateScript(name); path != "" || filepath.IsAbs(name) {
		return cmp.Or(path, name), false
	}
	// A shell keeps its script open.
	for _, path := range p.OpenFiles() {
		if strings.HasSuffix(path, filepath.Join("/", name)) {
			return path, false
		}
	}
	if p.Files.Same(p.Env["PWD"], p.Cwd) || files.Absent(p.CwdErr) {
		return filepath.Join(p.startDir(), name), false
	}
	return "", true
}

// IsPerProcess reports whether a path, such as /dev/fd/3, means something else to each process.
func IsPerProcess(path string) bool {
	return files.Within(path, "/proc") || files.Within(path, "/dev") && !files.Within(path, "/dev/shm")
}

// HasShebang reports whether a file starts with #!.
func HasShebang(fsys *files.FS, path string) bool {
	head, _ := fsys.Head(path, 2) // what cannot be read is not known to be a script
	return string(head) == "#!"
}

// ArchiveOrFile returns the archive that a path leads into, or else the path.
func ArchiveOrFile(fsys *files.FS, path string) string {
	for above := range files.Upwards(path) {
		if fsys.Exists(above) {
			if fsys.IsFile(above) {
				return above
			}
			break
		}
	}
	return path
}
