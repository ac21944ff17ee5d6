package installer

import (
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// Pip returns the start of a command that changes what an interpreter has installed. d may be nil.
// It bypasses the project's manager, so prefer the functions that word a whole repair.
func Pip(in *interpreter.Interpreter, d *dist.Dist, verb string) report.Message {
	command := report.Command("%s -m pip %s", python(in), report.Name(verb))
	if usesUV(in, d) {
		command = report.Command("uv pip %s --python %s", report.Name(verb), python(in))
	}
	if in.Managed.External && !refusesInstall(in.Managed, d) {
		return report.Command("%s --break-system-packages", command)
	}
	return command
}

func python(in *interpreter.Interpreter) report.Path { return report.Path(in.Launch.Interpreter) }

func usesUV(in *interpreter.Interpreter, d *dist.Dist) bool {
	venvByUV, installedByUV := in.Venv != nil && in.Venv.ByUV, d != nil && d.Installer == "uv"
	return venvByUV || installedByUV || in.Managed.UVAtHand || in.Managed.Owner.Tool == manager.UV
}

// refusesInstall reports a Python that the system manages. Only what was forced into it before is put right there.
func refusesInstall(m interpreter.Management, d *dist.Dist) bool {
	return m.External && (d == nil || d.BySystem())
}

// pipInstall brings pip into an environment that has no installer.
func pipInstall(in *interpreter.Interpreter, d *dist.Dist, arguments report.Message) report.Message {
	install := report.Command("%s %s", Pip(in, d, "install"), arguments)
	if in.Managed.LacksPip && !usesUV(in, d) {
		return phrase.Both(report.Command("%s -m ensurepip", python(in)), install)
	}
	return install
}
