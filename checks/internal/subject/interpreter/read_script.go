package interpreter

import (
	"cmp"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
)

// ReadScript finds a script by its path, here or in the launch's directory, or else on PATH. It may return nil.
func ReadScript(r *core.Readers, l python.Launch, name string) *executable.Program {
	finder := executable.Finder{Files: r.Files, Env: l.Env, Cwd: l.Cwd}
	for _, path := range []string{r.Host.Abs(name), r.Host.AbsFrom(l.Cwd, name)} {
		if r.Files.IsFile(path) {
			return finder.Inspect(path).Final()
		}
	}
	if hit := finder.Find(name).First(); hit != nil {
		return hit.Final()
	}
	return nil
}

// ByShebang gives a launch a script's own Python. Interpreter stays empty if that is not on PATH.
func ByShebang(fsys *files.FS, l python.Launch, script *executable.Program) python.Launch {
	l.Options = python.ParseArgs(script.Script.Args).Options
	l.Choice = python.Choice{By: "the shebang of", File: script.Path()}
	// A script with CRLF line ends still runs as an argument of python.
	name := strings.TrimSuffix(script.Script.Interpreter, "\r")
	if runs := (executable.Finder{Files: fsys, Env: l.Env, Cwd: l.Cwd}).Runnable(name); runs != nil {
		l.Interpreter = runs.Path()
	} else if executable.IsPath(name) {
		l.Interpreter = fsys.Join(l.Cwd, name)
	}
	return l
}

// ReadKernel finds a Jupyter kernel by its name.
func ReadKernel(r *core.Readers, name string) (*python.Kernel, error) {
	return python.FindKernel(r.Host, name, jupyterPrefix(r))
}

func jupyterPrefix(r *core.Readers) string {
	if jupyter := r.Shell().Runnable("jupyter"); jupyter != nil {
		return python.PrefixOf(jupyter.File())
	}
	return ""
}

// ReadInKernel gives a launch a kernel's interpreter and variables.
func ReadInKernel(r *core.Readers, l python.Launch, kernel *python.Kernel) python.Launch {
	l.Env, l.Foreign, l.Kernel = l.Env.With(kernel.Environment(l.Env)), len(kernel.Env) > 0, true
	l.Options = python.ParseArgs(kernel.Argv[1:]).Options
	l.Choice = python.Choice{By: "the kernel", File: kernel.File}
	// Jupyter starts a bare python as its own interpreter.
	if name, prefix := kernel.Argv[0], cmp.Or(kernel.Prefix, jupyterPrefix(r)); executable.IsPath(name) {
		l.Interpreter = r.Files.Join(l.Cwd, name)
	} else if python.IsEnvironment(r.Files, prefix) {
		l.Interpreter = python.InterpreterIn(r.Files, prefix)
	} else if runs := r.Shell().Runnable(name); runs != nil {
		l.Interpreter = runs.Path()
	}
	return l
}
