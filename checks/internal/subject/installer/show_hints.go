// Package installer words the commands that install or repair a distribution.
package installer

import (
	"path/filepath"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// Pip returns the command that changes what an interpreter has installed. d may be nil.
func Pip(in *interpreter.Interpreter, d *dist.Dist, verb string) report.Message {
	interpreter := report.Path(in.Launch.Interpreter)
	venvByUV, installedByUV := in.Venv != nil && in.Venv.ByUV, d != nil && d.Installer == "uv"
	if venvByUV || installedByUV {
		return report.Command("uv pip %s --python %s", report.Name(verb), interpreter)
	}
	return report.Command("%s -m pip %s", interpreter, report.Name(verb))
}

// InstallEditable returns the command that installs source in place. d may be nil.
func InstallEditable(in *interpreter.Interpreter, d *dist.Dist, source string) report.Message {
	return report.Say("%s -e %s", Pip(in, d, "install"), report.Quoted(report.Dir(source)))
}

// InstallCopy returns the command that builds and installs source anew, past any cache. d may be nil.
func InstallCopy(in *interpreter.Interpreter, d *dist.Dist, source string) report.Message {
	return report.Say("%s --force-reinstall --no-deps --no-cache-dir %s", Pip(in, d, "install"), report.Quoted(report.Dir(source)))
}

// Reinstall puts a distribution back as it was installed.
func Reinstall(in *interpreter.Interpreter, d *dist.Dist) report.Message {
	switch {
	case d.Installer == "conda":
		return report.Say("conda install --force-reinstall %s", report.Name(d.Name))
	case d.BySystem():
		return report.Say("reinstall the system package that has %s", report.Name(d.Name))
	case d.Kind == dist.Editable && d.Source != "":
		return report.Say("%s --force-reinstall --no-deps", InstallEditable(in, d, d.Source))
	case d.Kind == dist.FromDirectory && d.Source != "":
		return InstallCopy(in, d, d.Source)
	}
	return report.Say("%s --force-reinstall --no-deps %s", Pip(in, d, "install"), report.Name(d.Name))
}

// UseOwnVenv is for a checkout that has a venv, where an install into the active one would break another checkout.
func UseOwnVenv(venv string) report.Message {
	return report.Say("another environment is in use; switch to this checkout's own: source %s",
		report.Quoted(report.Path(filepath.Join(venv, "bin", "activate"))))
}
