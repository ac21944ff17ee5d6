package rules

import (
	"context"
	"errors"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/report"
)

// NoInterpreter says why no default interpreter could be chosen.
func NoInterpreter(choice python.Choice, err error) Findings {
	if errors.Is(err, gather.ErrPoetry) {
		return poetryEnvironment.unknown(
			say("%s is a Poetry project, and its environment is not at hand.", path(choice.File)),
			say("run the same command as: poetry run selfcheck ..."))
	}
	if broken, ok := errors.AsType[*gather.BrokenPythonError](err); ok {
		return CannotStart(broken.Program)
	}
	return interpreterMissing.fail(
		say("There is no venv here, and neither python3 nor python is on PATH."),
		say("activate the environment, or name it with --python"))
}

// Interpreter says why an interpreter gave no answer.
func Interpreter(in *gather.Interpreter) Findings {
	l := in.Launch
	program := path(l.Interpreter)
	if old, ok := errors.AsType[*python.TooOldError](in.Err); ok {
		return pythonTooOld.unknown(
			say("%s is Python %s, and selfcheck can examine only 3.8 and later.", program, name(old.Version)),
			say("name a newer interpreter with --python"))
	}
	switch err := in.Err; {
	case err == nil:
		return nil
	case errors.Is(err, gather.ErrTracked), errors.Is(err, gather.ErrStranger):
		return consentNeeded.unknown(
			say("selfcheck found %s by itself and did not run it: %s.", program, name(err.Error())),
			say("if you trust it, pass --python %s", quoted(program)))
	case errors.Is(err, python.ErrMissing):
		return interpreterMissing.fail(
			say("%s does not exist (from %s).", program, evidence.Choice(l.Choice)),
			say("create that environment again, or name another with --python"))
	case errors.Is(err, python.ErrBaseGone):
		return venvBaseGone.fail(
			say("The venv %s was made from Python %s in %s, which is gone.", dir(in.Venv.Root), name(in.Venv.Version), dir(in.Venv.Home)),
			recreate(in.Venv))
	case errors.Is(err, python.ErrBadHome):
		return badPythonHome.fail(
			say("PYTHONHOME is %s, which has no standard library for %s, so Python cannot start.", pythonHome(l), program),
			say("unset PYTHONHOME"))
	case errors.Is(err, python.ErrForeignHome):
		return hookNotRun.unknown(
			say("PYTHONHOME is %s for that launch, and selfcheck does not run code that another's environment points to.", pythonHome(l)),
			say("if you trust it, set the same PYTHONHOME in your shell and run selfcheck import"))
	case errors.Is(err, git.ErrNoAnswer):
		return Unreadable(say("It cannot be told whether %s came with a clone", program), err)
	case errors.Is(err, context.DeadlineExceeded):
		return timedOut.unknown(
			say("%s did not answer within --timeout. A .pth line or a sitecustomize may hang at start-up.", program),
			say("see where it stops with %s -X importtime -c pass, or allow a longer --timeout", quoted(program)))
	case errors.Is(err, python.ErrNoAnswer):
		return probeFailed.unknown(
			say("%s ended without answering. It may not be Python, or a start-up hook may end it.", program),
			say("see its own error with %s -c pass", quoted(program)))
	case errors.Is(err, sandbox.ErrTooMuchOutput):
		return Unreadable(say("%s gave no usable answer", program), err)
	}
	return probeFailed.unknown(
		say("%s could not be started: %s.", program, evidence.Reason(in.Err)),
		say("check that %s -c pass works for you", quoted(program)))
}

// pythonHome may be a prefix and an exec prefix, each of which is redacted by itself.
func pythonHome(l python.Launch) message { return report.List[dir](l.Env.List("PYTHONHOME")) }

func recreate(v *python.Venv) message {
	if v.ByUV {
		return say("uv venv --clear %s, then install its packages again", quoted(dir(v.Root)))
	}
	return say("python3 -m venv --clear %s, then install its packages again", quoted(dir(v.Root)))
}

// OpaqueScript reports a Python script whose shebang names a runner, such as uv.
func OpaqueScript(file string, script *executable.Script) Findings {
	return opaqueLauncher.unknown(
		say("%s starts through %s, which picks its own interpreter.", path(file), evidence.Shebang(script)),
		say("print sys.executable in that script, and pass it with --python"))
}

// OpaqueKernel reports a Jupyter kernel that starts Python through something else.
func OpaqueKernel(file string) Findings {
	return opaqueLauncher.unknown(
		say("%s does not start Python directly, so its interpreter cannot be told.", path(file)),
		say("print sys.executable in a notebook, and pass it with --python"))
}

// ShebangNotFound reports a script whose Python is not on PATH, whether or not the script is executable.
func ShebangNotFound(script executable.Program) Findings {
	script.Fault = executable.DeadShebang
	return CannotStart(&script)
}
