package interpreter

import (
	"errors"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/reader/python"
)

// An Interpreter is a launch and what came of it.
type Interpreter struct {
	Launch python.Launch
	// Venv is nil unless the interpreter belongs to one.
	Venv *python.Venv
	// Isolated reports a venv or a conda environment, as opposed to a Python that the whole machine shares.
	Isolated bool
	// Resolution is nil when Err is set.
	*python.Resolution
	// Err says why the interpreter was not run, or gave no answer.
	Err error
	// Customizer is a start-up hook on a foreign PYTHONPATH, which was not run.
	Customizer string
	Managed    Management
	// Shell is nil unless the user's shell starts another Python.
	Shell *ShellPython
}

// Management is what decides the wording of a repair.
type Management struct {
	manager.Environment
	// LacksPip reports that python -m pip would fail, and UVAtHand that uv is on PATH in its place.
	LacksPip, UVAtHand bool
	// External reports a Python that its distributor has closed to installers, as Debian and Homebrew do.
	External bool
	// Cwd is the real directory in which a hint will be run, and Superuser reports that root will run it.
	Cwd       string
	Superuser bool
}

// A ShellPython is what the command python or python3 starts.
type ShellPython struct {
	Command, Path string
	// Overtakes reports that it comes before the active environment on PATH.
	Overtakes bool
}

// Why no interpreter was chosen.
var (
	ErrNoPython = errors.New("no python on PATH")
	ErrPoetry   = errors.New("the environment is Poetry's, and is not active")
)

// BrokenPythonError says that the Python on PATH is a shim or a script that does not start.
type BrokenPythonError struct{ Program *executable.Program }

func (*BrokenPythonError) Error() string { return "the python on PATH does not start" }

// A Selection is what the user said about how Python is started. Any field may be empty.
type Selection struct {
	// Python is an interpreter or an environment as it was written, and PythonPath the same as an absolute path.
	Python, PythonPath string
	// PythonTyped reports that it is from the command line, and not from a profile.
	PythonTyped bool
	// Choice says where Python came from.
	Choice python.Choice
	// Cwd is absolute. Via is a script or a command, and Kernel the name of a Jupyter kernel.
	Cwd, Via, Kernel string
}
