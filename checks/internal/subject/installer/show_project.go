package installer

import (
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// Sync brings an environment in line with the project in projectDir, or with its lock file.
func Sync(in *interpreter.Interpreter, projectDir string) report.Message {
	if in.Venv != nil && in.Venv.ByUV {
		return report.Command("uv sync --project %s", report.Dir(projectDir))
	}
	return InstallEditable(in, nil, projectDir)
}

// Requirement installs a requirement that a distribution declares. The specifier may be empty.
func Requirement(in *interpreter.Interpreter, name, specifier string) report.Message {
	return report.Command("%s %s%s", Pip(in, nil, "install"), report.Name(name), report.Version(specifier))
}
