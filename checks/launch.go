package checks

import (
	"cmp"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/files"
	"selfcheck/redact"
	"selfcheck/report"
)

var launchFlags = []Flag{
	{Name: "python", Arg: "PATH|VENV", Usage: "the interpreter, or its environment", InProfile: true},
	{Name: "cwd", Arg: "DIR", Usage: "resolve as if started in DIR"},
	{Name: "via", Arg: "SCRIPT|COMMAND", Usage: "resolve as that script would, with its shebang's Python"},
	{Name: "jupyter-kernel", Arg: "NAME", Usage: "resolve as that Jupyter kernel would"},
}

// launch builds a launch from the launch flags. By default it is python -c,
// here and now.
func (r *run) launch() (python.Launch, error) {
	cwd, err := r.directory("cwd")
	l := python.Launch{Cwd: r.read.Files.Real(cmp.Or(cwd, r.Host.Cwd)), Env: r.Host.Env}
	err = cmp.Or(err, r.atMostOne("via", "jupyter-kernel"))
	switch {
	case err != nil:
	case r.has("via"):
		err = r.launchVia(&l)
	case r.has("jupyter-kernel"):
		err = r.launchKernel(&l)
	}
	switch {
	case err != nil:
	case r.typed("python"), r.has("python") && l.Interpreter == "":
		l.Interpreter, l.Choice, err = r.namedInterpreter()
	case l.Interpreter == "":
		if l.Interpreter, l.Choice, err = r.read.DefaultInterpreter(l.Cwd); err != nil {
			err = halt(rules.NoInterpreter(l.Choice, err))
		}
	}
	return l, err
}

func (r *run) namedInterpreter() (string, python.Choice, error) {
	given, origin := r.value("python"), r.Settings["python"].Origin
	choice := python.Choice{By: "--python"}
	if origin.BuiltIn != "" {
		choice = python.Choice{By: "the profile " + origin.BuiltIn, Unasked: origin.Unasked}
	} else if origin.File != "" {
		choice = python.Choice{File: origin.File, Unasked: origin.Unasked}
	}
	path := r.abs("python", given)
	_, absent := r.read.Files.Lstat(path)
	switch {
	case r.read.Files.IsDir(path):
		path = python.InterpreterIn(r.read.Files, path)
		if _, err := r.read.Files.Lstat(path); err != nil && r.typed("python") && python.VenvOf(r.read.Files, path) == nil {
			return "", choice, usage(say(`--python: "%s" has no bin/python`, report.Dir(r.abs("python", given))), say("name a venv, or an interpreter"))
		}
	case absent == nil:
		return r.pastShim(path, choice)
	case !executable.IsPath(given) && r.read.Shell().Find(given).First() != nil:
		return r.pastShim(given, choice)
	case r.typed("python"):
		return "", choice, noSuchPath("python", path)
	case !executable.IsPython(path):
		path = python.InterpreterIn(r.read.Files, path)
	}
	return path, choice, nil
}

// pastShim returns the interpreter that a name or a path stands for.
func (r *run) pastShim(name string, choice python.Choice) (string, python.Choice, error) {
	finder := r.read.Shell()
	finder.Cwd = cmp.Or(r.abs("cwd", r.value("cwd")), finder.Cwd) // a manager selects by directory
	c := r.read.Command(finder, name)
	switch first := c.First(); {
	case c.Program != nil:
		return c.Program.Path(), choice, nil
	case first == nil && c.Hits[0].Fault == executable.DeadLink:
		return name, choice, nil // the venv's rules explain it better
	case first == nil && r.typed("python"):
		return "", choice, usage(say(`--python: "%s" is %s`, report.Path(name), evidence.Defect(c.Hits[0].Program)), say("name a venv, or an interpreter"))
	}
	return "", choice, halt(rules.Command(c, say("PATH")))
}

func (r *run) launchVia(l *python.Launch) error {
	program := r.read.Script(*l, r.value("via"))
	if program == nil {
		return usage(say(`--via: "%s" is neither a script nor a command on PATH`, report.Path(r.Host.Abs(r.value("via")))), say("name the Python script or console script that you run"))
	}
	l.Script = program.Path()
	shebang, namedPython := program.Script, strings.HasSuffix(l.Script, ".py")
	switch {
	case program.Fault == executable.NoShimTarget:
		return halt(rules.CannotStart(program))
	case shebang != nil && executable.IsPython(shebang.Interpreter):
		*l = gather.ByShebang(r.read.Files, *l, program)
		if l.Interpreter == "" && !r.has("python") {
			return halt(rules.ShebangNotFound(*program))
		}
	case !namedPython && (shebang != nil || !r.has("python")):
		return usage(say(`--via: "%s" is not a Python script`, report.Path(l.Script)), say("name the script that it starts, or the interpreter with --python"))
	case shebang != nil && !r.has("python"):
		return halt(rules.OpaqueScript(l.Script, shebang))
	}
	return nil
}

func (r *run) launchKernel(l *python.Launch) error {
	name := r.value("jupyter-kernel")
	kernel, err := r.read.Kernel(name)
	switch {
	case files.Absent(err):
		return usage(say(`--jupyter-kernel: no kernel is named "%s"`, report.Name(name)), say("jupyter kernelspec list shows the names"))
	case err != nil:
		return halt(rules.Unreadable(say("The kernel %s cannot be examined", report.Name(name)), err))
	case !executable.IsPython(kernel.Argv[0]) && !r.typed("python"):
		return halt(rules.OpaqueKernel(kernel.File))
	}
	r.Secrets = append(r.Secrets, redact.SecretValues(kernel.Env)...)
	*l = r.read.InKernel(*l, kernel)
	return nil
}
