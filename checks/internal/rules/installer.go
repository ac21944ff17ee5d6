package rules

import (
	"path/filepath"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
)

// pip returns the command that changes what an interpreter has installed. d may be nil.
func pip(in *gather.Interpreter, d *dist.Dist, verb string) message {
	interpreter := quoted(path(in.Launch.Interpreter))
	if in.Venv != nil && in.Venv.ByUV || d != nil && d.Installer == "uv" {
		return say("uv pip %s --python %s", name(verb), interpreter)
	}
	return say("%s -m pip %s", interpreter, name(verb))
}

func installEditable(in *gather.Interpreter, d *dist.Dist, source string) message {
	return say("%s -e %s", pip(in, d, "install"), quoted(dir(source)))
}

func installCopy(in *gather.Interpreter, d *dist.Dist, source string) message {
	return say("%s --force-reinstall --no-deps --no-cache-dir %s", pip(in, d, "install"), quoted(dir(source)))
}

// reinstall puts a distribution back as it was installed.
func reinstall(in *gather.Interpreter, d *dist.Dist) message {
	switch {
	case d.Installer == "conda":
		return say("conda install --force-reinstall %s", name(d.Name))
	case d.BySystem():
		return say("reinstall the system package that has %s", name(d.Name))
	case d.Kind == dist.Editable && d.Source != "":
		return say("%s --force-reinstall --no-deps", installEditable(in, d, d.Source))
	case d.Kind == dist.FromDirectory && d.Source != "":
		return installCopy(in, d, d.Source)
	}
	return say("%s --force-reinstall --no-deps %s", pip(in, d, "install"), name(d.Name))
}

// installHere installs the project that the user is in. The system's Python would refuse it.
func installHere(in *gather.Interpreter, here *gather.Here) message {
	switch root := quoted(dir(here.Root.Path)); {
	case in.Isolated:
		return installEditable(in, nil, here.Root.Path)
	case here.ByUV:
		return say("uv sync --project %s", root)
	default:
		return say("make a venv with %s -m venv .venv, then .venv/bin/python -m pip install -e %s", quoted(path(in.Launch.Interpreter)), root)
	}
}

// useOwnVenv is for a checkout that has a venv, where an install into the active one would break another checkout.
func useOwnVenv(venv string) message {
	return say("another environment is in use; switch to this checkout's own: source %s", quoted(path(filepath.Join(venv, "bin", "activate"))))
}
