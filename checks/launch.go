package checks

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/python"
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
	l := python.Launch{Cwd: files.Real(cmp.Or(cwd, r.Host.Cwd)), Env: r.Host.Env}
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
	_, absent := os.Lstat(path)
	switch {
	case files.IsDir(path):
		path = python.InterpreterIn(path)
		if _, err := os.Lstat(path); err != nil && r.typed("python") && python.VenvOf(path) == nil {
			return "", choice, usage(say(`--python: "%s" has no bin/python`, report.Dir(r.abs("python", given))), say("name a venv, or an interpreter"))
		}
	case absent == nil:
		return r.pastShim(path, choice)
	case !command.IsPath(given) && r.read.Shell().Find(given).First() != nil:
		return r.pastShim(given, choice)
	case r.typed("python"):
		return "", choice, noSuchPath("python", path)
	case !command.IsPython(path):
		path = python.InterpreterIn(path)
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
	case first == nil && c.Hits[0].Fault == command.DeadLink:
		return name, choice, nil // the venv's rules explain it better
	case first == nil && r.typed("python"):
		return "", choice, usage(say(`--python: "%s" is %s`, report.Path(name), evidence.Defect(c.Hits[0].Program)), say("name a venv, or an interpreter"))
	}
	return "", choice, halt(rules.Command(c, say("PATH")))
}

func (r *run) launchVia(l *python.Launch) error {
	finder := command.Finder{Env: l.Env, Cwd: l.Cwd}
	given := r.value("via")
	var program *command.Program
	for _, path := range []string{r.Host.Abs(given), r.Host.AbsFrom(l.Cwd, given)} {
		if program == nil && files.IsFile(path) {
			program = finder.Inspect(path).Final()
		}
	}
	if hit := finder.Find(given).First(); program == nil && hit != nil {
		program = hit.Final()
	}
	if program == nil {
		return usage(say(`--via: "%s" is neither a script nor a command on PATH`, report.Path(r.Host.Abs(given))), say("name the Python script or console script that you run"))
	}
	l.Script = program.Path()
	switch script := program.Script; {
	case program.Fault == command.NoShimTarget:
		return halt(rules.CannotStart(program))
	case script == nil && (strings.HasSuffix(l.Script, ".py") || r.has("python")):
		return nil
	case script == nil || !command.IsPython(script.Interpreter) && !strings.HasSuffix(l.Script, ".py"):
		return usage(say(`--via: "%s" is not a Python script`, report.Path(l.Script)), say("name the script that it starts, or the interpreter with --python"))
	case !command.IsPython(script.Interpreter) && r.has("python"):
		return nil
	case !command.IsPython(script.Interpreter):
		return halt(rules.OpaqueScript(l.Script, script))
	}
	l.Options = python.ParseArgs(program.Script.Args).Options
	l.Choice = python.Choice{By: "the shebang of", File: l.Script}
	// A script with CRLF line ends still runs as an argument of python.
	name := strings.TrimSuffix(program.Script.Interpreter, "\r")
	if l.Interpreter = files.Join(l.Cwd, name); !command.IsPath(name) {
		l.Interpreter = ""
	}
	if runs := finder.Runnable(name); runs != nil {
		l.Interpreter = runs.Path()
	}
	if l.Interpreter == "" && !r.has("python") {
		program.Fault = command.DeadShebang // whether or not the script is executable
		return halt(rules.CannotStart(program))
	}
	return nil
}

func (r *run) launchKernel(l *python.Launch) error {
	name := r.value("jupyter-kernel")
	var prefixes []string
	if jupyter := r.read.Shell().Runnable("jupyter"); jupyter != nil {
		prefixes = append(prefixes, filepath.Dir(filepath.Dir(jupyter.File())))
	}
	kernel, err := python.FindKernel(r.Host, name, prefixes)
	if files.Absent(err) {
		return usage(say(`--jupyter-kernel: no kernel is named "%s"`, report.Name(name)), say("jupyter kernelspec list shows the names"))
	} else if err != nil {
		return halt(rules.Unreadable(say("The kernel %s cannot be examined", report.Name(name)), err))
	}
	if !command.IsPython(kernel.Argv[0]) && !r.typed("python") {
		return halt(rules.OpaqueKernel(kernel.File))
	}
	r.Secrets = append(r.Secrets, redact.SecretValues(kernel.Env)...)
	l.Env, l.Foreign, l.Kernel = l.Env.With(kernel.Environment(l.Env)), len(kernel.Env) > 0, true
	l.Options = python.ParseArgs(kernel.Argv[1:]).Options
	l.Interpreter, l.Choice = kernel.Argv[0], python.Choice{By: "the kernel", File: kernel.File}
	if command.IsPath(l.Interpreter) {
		l.Interpreter = files.Join(l.Cwd, l.Interpreter)
		return nil
	}
	// Jupyter starts a bare python as its own interpreter.
	l.Interpreter = ""
	if prefix := cmp.Or(append([]string{kernel.Prefix}, prefixes...)...); python.IsEnvironment(prefix) {
		l.Interpreter = python.InterpreterIn(prefix)
	} else if runs := r.read.Shell().Runnable(kernel.Argv[0]); runs != nil {
		l.Interpreter = runs.Path()
	}
	return nil
}
