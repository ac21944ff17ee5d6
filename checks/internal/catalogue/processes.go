package catalogue

// Processes.
const (
	// *Unknown.* A title overwrote the environment, and memory cannot be read instead.
	// Remedy: Allow memory access, or start it with `SPT_NOENV=1`.
	EnvironmentWiped Code = "environment-wiped"

	// *Unknown.* The process's venv cannot be told.
	// Remedy: Pass `--python`.
	InterpreterUnknown Code = "interpreter-unknown"

	// *Warning.* A variable that loads code, such as `LD_PRELOAD` or `NODE_PATH`, names what does not exist.
	// Remedy: Correct or remove the entry, or pass `--allow`.
	LoadPathUnresolved Code = "load-path-unresolved"

	// *Unknown.* The answer needs the process's memory.
	// Remedy: See [live.md](live.md).
	MemoryUnreadable Code = "memory-unreadable"

	// *Unknown.* The process is not Python.
	// Remedy: Select its Python child.
	NotPython Code = "not-python"

	// *Unknown.* The process runs in a container.
	// Remedy: Run selfcheck inside it.
	OtherMounts Code = "other-file-system"

	// `PYTHONPATH` has an entry that is not allowed, or that changes the module.
	// Remedy: Relaunch with `env -u PYTHONPATH`.
	Polluted Code = "polluted"

	// *Unknown.* The process started another program during the check, or is younger than its pidfile.
	// Remedy: Check again, with `--pid`.
	ProcessChanged Code = "process-changed"

	// No such process runs, none has the name, or nothing listens on the port.
	// Remedy: Find the current one.
	ProcessGone Code = "process-gone"

	// *Warning.* `PYTHONPATH` is set, and changes nothing that was asked about.
	// Remedy: Unset it, or pass `--allow`.
	PythonpathHarmless Code = "pythonpath-harmless"

	// *Unknown.* The process only starts others, as a supervisor, a launcher or a wrapping shell does.
	// Remedy: Check the child that the hint names.
	Supervisor Code = "supervisor"

	// *Warning.* `LD_LIBRARY_PATH` puts another library before one of the system's.
	// Remedy: Remove the entry, or pass `--allow`.
	SystemLibraryHidden Code = "system-library-hidden"

	// *Unknown.* This operating system does not reveal it, or `/proc` is not mounted.
	// Remedy: Check on Linux, with `/proc` mounted.
	Unsupported Code = "unsupported"
)
