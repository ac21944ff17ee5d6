package interpreter

import (
	"errors"

	"selfcheck/checks/internal/reader/executable"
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
