package installer

import (
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// KeepOne is for two distributions that have installed the same files.
func KeepOne(in *interpreter.Interpreter, d, other *dist.Dist) report.Message {
	switch m := in.Managed; {
	case m.Owner.Tool != manager.None:
		return report.Say("leave only one of them among the project's dependencies, then %s", remake(m))
	case d.BySystem() || other.BySystem():
		return report.Say("remove one of them with the tool that installed it, and reinstall the other")
	}
	return report.Say("%s, then install only one of them",
		report.Command("%s %s %s", Pip(in, d, "uninstall"), report.Name(d.Name), report.Name(other.Name)))
}

// remake installs all that a project lists anew, and removes the rest.
func remake(m interpreter.Management) report.Message {
	switch {
	case isDisposable(m):
		return syncOwner(m)
	case m.Owner.Tool == manager.UV:
		return report.Command("%s --reinstall", syncOwner(m))
	}
	return report.Say("delete %s and run %s", report.Quoted(report.Dir(m.Prefix)), syncOwner(m))
}

// InstallOnce is for a distribution that one directory records in two versions.
func InstallOnce(in *interpreter.Interpreter, d, other *dist.Dist) report.Message {
	switch {
	case isDisposable(in.Managed):
		return syncOwner(in.Managed)
	case other.BySystem() && !d.BySystem():
		return InstallOnce(in, other, d) // the package manager would miss its own files
	case in.Managed.Owner.Tool != manager.None || d.BySystem():
		return report.Say("delete %s, then %s", report.Quoted(report.Path(other.Dir)), Reinstall(in, d))
	}
	return report.Say("%s until none is left, then install it once", report.Command("%s %s", Pip(in, d, "uninstall"), report.Name(d.Name)))
}
