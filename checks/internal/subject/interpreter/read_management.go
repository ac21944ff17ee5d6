package interpreter

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/reader/python"
)

// environmentOf returns the top of an interpreter's environment. On Windows, conda keeps python.exe right there.
func environmentOf(r *core.Readers, interpreter string) string {
	if dir := filepath.Dir(interpreter); python.IsEnvironment(r.Files, dir) {
		return dir
	}
	return python.PrefixOf(interpreter)
}

func readManagement(r *core.Readers, l python.Launch) Management {
	return Management{
		Environment: manager.Read(r.Host, environmentOf(r, l.Interpreter), l.Cwd),
		Cwd:         r.Files.Real(r.Host.Cwd), Superuser: r.Host.Root,
	}
}

// readInstallers adds what only the import path shows.
func (in *Interpreter) readInstallers(r *core.Readers) {
	has := func(e python.Entry, name string) bool { return r.Files.Exists(filepath.Join(e.Dir, name)) }
	m := &in.Managed
	m.LacksPip = !slices.ContainsFunc(in.Path, func(e python.Entry) bool { return has(e, "pip") })
	m.UVAtHand = m.LacksPip && r.Shell().Runnable("uv") != nil
	m.External = in.Venv == nil && slices.ContainsFunc(in.Path, func(e python.Entry) bool {
		return e.Source == python.FromStdlib && has(e, "EXTERNALLY-MANAGED")
	})
}

// readShell returns the Python that the user's shell starts in place of the launch's, or nil.
func readShell(r *core.Readers, l python.Launch) *ShellPython {
	active, variable := manager.Activated(r.Host)
	namesItsOwn := l.Foreign || l.Kernel || l.Choice.By == byPath
	if namesItsOwn || active != "" && l.Choice.By != variable {
		return nil
	}
	bin := filepath.Dir(l.Interpreter)
	for _, name := range []string{"python", "python3"} {
		program := r.Shell().Runnable(name)
		// A wrapper may well hand over to the right one.
		if program == nil || program.Script != nil {
			continue
		}
		if sameEnvironment(r, program.Path(), l.Interpreter) {
			return nil
		}
		onPath := slices.ContainsFunc(r.Host.Env.List("PATH"), func(dir string) bool { return r.Files.Same(r.Host.Abs(dir), bin) })
		return &ShellPython{Command: name, Path: program.Path(), Overtakes: active != "" && onPath}
	}
	return nil
}

// sameEnvironment tells venvs apart by directory, since their interpreters are links to one file.
func sameEnvironment(r *core.Readers, a, b string) bool {
	if python.VenvOf(r.Files, a) != nil || python.VenvOf(r.Files, b) != nil {
		return r.Files.Same(filepath.Dir(a), filepath.Dir(b))
	}
	return r.Files.Same(a, b)
}
