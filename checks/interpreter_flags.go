package checks

import (
	"cmp"

	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
)

var (
	pythonFlag = pathFlag{Name: PythonKey, Arg: "PATH|VENV", Usage: "the interpreter, or its environment", InProfile: true}
	cwdFlag    = pathFlag{Name: "cwd", Arg: "DIR", Usage: "resolve as if started in DIR"}
	viaFlag    = textFlag{Name: "via", Arg: "SCRIPT|COMMAND", Usage: "resolve as that script or command line would, pytest included"}
	kernelFlag = textFlag{Name: "jupyter-kernel", Arg: "NAME", Usage: "resolve as that Jupyter kernel would"}

	interpreterFlags = flagSet{pythonFlag, cwdFlag, viaFlag, kernelFlag}
)

// interpreter reads the flags that say how Python is started.
func (s settings) interpreter() (interpreter.Selection, error) {
	cwd, err := s.directory(cwdFlag)
	selection := interpreter.Selection{
		Python: s.text(pythonFlag), PythonPath: s.path(pythonFlag), PythonTyped: s.typed(pythonFlag),
		Choice: python.Choice{By: "--python"}, Cwd: cwd, Via: s.text(viaFlag), Kernel: s.text(kernelFlag),
	}
	if origin := s.origin(pythonFlag); origin.BuiltIn != "" {
		selection.Choice = python.Choice{By: "the profile " + origin.BuiltIn, Unasked: origin.Unasked}
	} else if origin.File != "" {
		selection.Choice = python.Choice{File: origin.File, Unasked: origin.Unasked}
	}
	return selection, cmp.Or(err, s.atMostOne(viaFlag, kernelFlag))
}
