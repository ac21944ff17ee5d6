package catalogue

// The interpreter.
const (
	// `PYTHONHOME` has no standard library for this Python.
	// Remedy: Unset it.
	BadPythonHome Code = "bad-pythonhome"

	// *Warning* or *unknown.* A start-up hook that selfcheck does not run may change the answer.
	// Remedy: If you trust it, set the same variable in your shell and run `import`.
	HookNotRun Code = "hook-not-run"

	// The chosen Python does not exist, or there is none.
	// Remedy: Create the environment, or pass `--python`.
	InterpreterMissing Code = "interpreter-missing"

	// *Unknown.* Poetry keeps this project's environment elsewhere.
	// Remedy: Run it as `poetry run selfcheck ...`.
	PoetryEnvironment Code = "poetry-environment"

	// *Unknown.* The interpreter did not start, or did not answer.
	// Remedy: See its own error with `python -c pass`.
	ProbeFailed Code = "probe-failed"

	// *Unknown.* It is older than 3.8.
	// Remedy: Name a newer one.
	PythonTooOld Code = "python-too-old"

	// The venv was made for another version of Python.
	// Remedy: Make the venv again.
	VenvBaseChanged Code = "venv-base-changed"

	// The Python that the venv was made from is gone.
	// Remedy: Make the venv again.
	VenvBaseGone Code = "venv-base-gone"
)
