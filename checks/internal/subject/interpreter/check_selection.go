package interpreter

import (
	"cmp"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pytest"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/internal/files"
	"selfcheck/redact"
	"selfcheck/report"
)

// Select returns the launch that a selection stands for. By default it is
// python -c, here and now. The error is a core.Halt or a usage error.
func Select(r *core.Readers, s Selection) (python.Launch, error) {
	l, tests, err := SelectFor(r, s, "")
	if edit := JudgePathEdit(tests); err == nil && edit != nil {
		err = core.Halt(edit)
	}
	return l, err
}

// SelectFor is Select for a question about one module. tests is nil unless
// the launch is pytest's, and the caller then owes a call of JudgePathEdit.
func SelectFor(r *core.Readers, s Selection, module string) (l python.Launch, tests *Tests, err error) {
	l = python.Launch{Cwd: r.Files.Real(cmp.Or(s.Cwd, r.Host.Cwd)), Env: r.Host.Env}
	switch {
	case s.Via != "":
		tests, err = via(r, s, &l, module)
		l.Added.SetUpCode = tests != nil && slices.ContainsFunc(tests.Files, func(f pytest.File) bool { return f.IsConftest })
	case s.Kernel != "":
		err = inKernel(r, s, &l)
	}
	switch {
	case err != nil:
	case s.PythonTyped, s.Python != "" && l.Interpreter == "":
		l.Interpreter, l.Choice, err = Named(r, s)
	case l.Interpreter == "":
		if l.Interpreter, l.Choice, err = Default(r, l.Cwd); err != nil {
			err = core.Halt(JudgeNoInterpreter(l.Choice, err))
		}
	}
	return l, tests, err
}

// Named returns the interpreter that a selection's Python stands for.
func Named(r *core.Readers, s Selection) (string, python.Choice, error) {
	path, choice := s.PythonPath, s.Choice
	_, absent := r.Files.Lstat(path)
	switch {
	case r.Files.IsDir(path):
		path = python.InterpreterIn(r.Files, path)
		if _, err := r.Files.Lstat(path); err != nil && s.PythonTyped && python.VenvOf(r.Files, path) == nil {
			return "", choice, core.Usage(report.Say(`--python: "%s" has no %s`, report.Dir(s.PythonPath), interpreterName()),
				report.Say("name a venv, or an interpreter"))
		}
	case absent == nil:
		return pastShim(r, s, path, choice)
	case !executable.IsPath(s.Python) && r.Shell().Find(s.Python).First() != nil:
		return pastShim(r, s, s.Python, choice)
	case r.Shell().Find(path).First() != nil: // Windows adds the extension
		return pastShim(r, s, path, choice)
	case s.PythonTyped:
		return "", choice, core.NoSuchPath("python", path)
	case !executable.IsPython(path):
		path = python.InterpreterIn(r.Files, path)
	}
	return path, choice, nil
}

// pastShim returns the interpreter that a name or a path stands for.
func pastShim(r *core.Readers, s Selection, name string, choice python.Choice) (string, python.Choice, error) {
	finder := r.Shell()
	finder.Cwd = cmp.Or(s.Cwd, finder.Cwd) // a manager selects by directory
	c := command.Locate(r, finder, name)
	switch first := c.First(); {
	case c.Program != nil:
		return c.Program.Path(), choice, nil
	case first == nil && c.Hits[0].Fault == executable.DeadLink:
		return name, choice, nil // the venv's rules explain it better
	case first == nil && s.PythonTyped:
		return "", choice, core.Usage(report.Say(`--python: "%s" is %s`, report.Path(name), command.DescribeDefect(c.Hits[0].Program)),
			report.Say("name a venv, or an interpreter"))
	}
	return "", choice, core.Halt(command.Judge(c, report.Say("PATH")))
}

func viaScript(r *core.Readers, s Selection, l *python.Launch) error {
	program := ReadScript(r, *l, s.Via)
	if program == nil {
		var shown report.Value = report.Prose(s.Via)
		if executable.IsPath(s.Via) {
			shown = report.Path(r.Host.Abs(s.Via))
		}
		return core.Usage(report.Say(`--via: "%s" is neither a script nor a command on PATH`, shown),
			report.Say("activate its environment, or give the command line as you run it, such as 'uv run pytest' or .venv/bin/pytest"))
	}
	l.Script = program.Path()
	shebang, namedPython := program.Script, strings.HasSuffix(l.Script, ".py")
	switch {
	case program.Fault == executable.NoShimTarget:
		return core.Halt(command.JudgeCannotStart(program))
	case shebang != nil && executable.IsPython(shebang.Interpreter):
		*l = ByShebang(r.Files, *l, program)
		if l.Interpreter == "" && s.Python == "" {
			return core.Halt(JudgeShebangNotFound(*program))
		}
	case !namedPython && (shebang != nil || s.Python == ""):
		return core.Usage(report.Say(`--via: "%s" is not a Python script`, report.Path(l.Script)),
			report.Say("name the script that it starts, or the interpreter with --python"))
	case shebang != nil && s.Python == "":
		return core.Halt(JudgeOpaqueScript(l.Script, shebang))
	}
	return nil
}

func inKernel(r *core.Readers, s Selection, l *python.Launch) error {
	name := s.Kernel
	kernel, err := ReadKernel(r, name)
	switch {
	case files.Absent(err):
		return core.Usage(report.Say(`--jupyter-kernel: no kernel is named "%s"`, report.Name(name)),
			report.Say("jupyter kernelspec list shows the names"))
	case err != nil:
		return core.Halt(finding.Unreadable(report.Say("The kernel %s cannot be examined", report.Name(name)), err))
	case !executable.IsPython(kernel.Argv[0]) && !s.PythonTyped:
		return core.Halt(JudgeOpaqueKernel(kernel.File))
	}
	r.Hide(redact.SecretValues(kernel.Env)...)
	*l = ReadInKernel(r, *l, kernel)
	return nil
}
