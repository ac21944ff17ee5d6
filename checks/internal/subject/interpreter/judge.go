package interpreter

import (
	"context"
	"errors"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/report"
)

// JudgeNoInterpreter says why no default interpreter could be chosen.
func JudgeNoInterpreter(choice python.Choice, err error) finding.List {
	if errors.Is(err, ErrPoetry) {
		return catalogue.PoetryEnvironment.Unknown(
			report.Say("%s is a Poetry project, and its environment is not at hand.", report.Path(choice.File)),
			report.Say("make it with poetry install, or run the same command as: poetry run selfcheck ..."))
	}
	if broken, ok := errors.AsType[*BrokenPythonError](err); ok {
		return command.JudgeCannotStart(broken.Program)
	}
	return catalogue.InterpreterMissing.Fail(
		report.Say("There is no venv here, and neither python3 nor python is on PATH."),
		report.Say("activate the environment, or name it with --python"))
}

// Judge says why an interpreter gave no answer.
func Judge(in *Interpreter) finding.List {
	l := in.Launch
	program := report.Path(l.Interpreter)
	if old, ok := errors.AsType[*python.TooOldError](in.Err); ok {
		return catalogue.PythonTooOld.Unknown(
			report.Say("%s is Python %s, and selfcheck can examine only 3.8 and later.", program, report.Version(old.Version)),
			report.Say("name a newer interpreter with --python"))
	}
	switch err := in.Err; {
	case err == nil:
		return nil
	case errors.Is(err, core.ErrTracked), errors.Is(err, core.ErrStranger):
		return catalogue.ConsentNeeded.Unknown(
			report.Say("selfcheck found %s by itself and did not run it: %s.", program, report.Name(err.Error())),
			report.Say("if you trust it, pass --python %s", report.Quoted(program)))
	case errors.Is(err, python.ErrMissing):
		return catalogue.InterpreterMissing.Fail(
			report.Say("%s does not exist (from %s).", program, DescribeChoice(l.Choice)),
			report.Say("create that environment again, or name another with --python"))
	case errors.Is(err, python.ErrBaseGone):
		return catalogue.VenvBaseGone.Fail(
			report.Say("The venv %s was made from Python %s in %s, which is gone.",
				report.Dir(in.Venv.Root), report.Version(in.Venv.Version), report.Dir(in.Venv.Home)),
			HintRecreate(in))
	case errors.Is(err, python.ErrBadHome):
		return catalogue.BadPythonHome.Fail(
			report.Say("PYTHONHOME is %s, which has no standard library for %s, so Python cannot start.", pythonHome(l), program),
			phrase.Unset("PYTHONHOME"))
	case errors.Is(err, python.ErrForeignHome):
		return catalogue.HookNotRun.Unknown(
			report.Say("PYTHONHOME is %s for that launch, and selfcheck does not run code that another's environment points to.",
				pythonHome(l)),
			report.Say("if you trust it, set the same PYTHONHOME in your shell and run selfcheck import"))
	case errors.Is(err, git.ErrNoAnswer):
		return finding.Unreadable(report.Say("It cannot be told whether %s came with a clone", program), err)
	case errors.Is(err, context.DeadlineExceeded):
		return catalogue.TimedOut.Unknown(
			report.Say("%s did not answer within --timeout. A .pth line or a sitecustomize may hang at start-up.", program),
			report.Say("see where it stops with %s -X importtime -c pass, or allow a longer --timeout", report.Quoted(program)))
	case errors.Is(err, python.ErrNoAnswer):
		return catalogue.ProbeFailed.Unknown(
			report.Say("%s ended without answering. It may not be Python, or a start-up hook may end it.", program),
			report.Say("see its own error with %s -c pass", report.Quoted(program)))
	case errors.Is(err, sandbox.ErrTooMuchOutput):
		return finding.Unreadable(report.Say("%s gave no usable answer", program), err)
	}
	return catalogue.ProbeFailed.Unknown(
		report.Say("%s could not be started: %s.", program, phrase.Reason(in.Err)),
		report.Say("check that %s -c pass works for you", report.Quoted(program)))
}

// JudgeShell warns when the user's own python is not the active environment's.
func JudgeShell(in *Interpreter) finding.List {
	if in.Shell == nil || !in.Shell.Overtakes {
		return nil
	}
	return catalogue.OtherPythonFirst.Warn(
		report.Say("%s is active and was checked, but the command %s starts %s, which comes first on PATH.",
			report.Dir(in.Managed.Prefix), report.Name(in.Shell.Command), report.Path(in.Shell.Path)),
		report.Say("activate the environment again, after whatever changes PATH"))
}

// JudgeOpaqueScript reports a Python script whose shebang names a runner, such as uv.
func JudgeOpaqueScript(file string, script *executable.Script) finding.List {
	return catalogue.OpaqueLauncher.Unknown(
		report.Say("%s starts through %s, which picks its own interpreter.", report.Path(file), command.DescribeShebang(script)),
		report.Say("print sys.executable in that script, and pass it with --python"))
}

// JudgeOpaqueKernel reports a Jupyter kernel that starts Python through something else.
func JudgeOpaqueKernel(file string) finding.List {
	return catalogue.OpaqueLauncher.Unknown(
		report.Say("%s does not start Python directly, so its interpreter cannot be told.", report.Path(file)),
		report.Say("print sys.executable in a notebook, and pass it with --python"))
}

// JudgeShebangNotFound reports a script whose Python is not on PATH, whether or not the script is executable.
func JudgeShebangNotFound(script executable.Program) finding.List {
	script.Fault = executable.DeadShebang
	return command.JudgeCannotStart(&script)
}
