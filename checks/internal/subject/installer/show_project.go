package installer

import (
	"path/filepath"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// Sync brings an environment in line with the project in projectDir, or with its lock file.
func Sync(in *interpreter.Interpreter, projectDir string) report.Message {
	m := in.Managed
	p := projectIn(m, projectDir)
	switch activeVenv := m.Active && in.Venv != nil; {
	case m.Owner.Tool != manager.None && covers(m.Owner, projectDir):
		return syncOwner(m)
	case p.Tool == manager.None && p.StandardLock != "" && in.Isolated:
		// Few releases of pip can install from one.
		return report.Command("uv pip install --python %s -r %s", python(in), report.File(p.StandardLock))
	case p.Tool == manager.None:
		return InstallEditable(in, nil, projectDir)
	case m.Owner.Root != "" && !files.Equal(m.Owner.Root, p.Root):
		return leaveAnothersEnvironment(in, projectDir)
	case activeVenv && p.Tool == manager.UV:
		return report.Command("%s --active --inexact", syncProject(m, p, ""))
	case activeVenv && p.Tool == manager.Poetry:
		return syncProject(m, p, "")
	}
	return OwnEnvironment(in, projectDir)
}

func covers(p manager.Project, dir string) bool { return p.Root == dir || p.LocalAt(dir) != "" }

// projectIn returns what is known of the project in dir.
func projectIn(m interpreter.Management, dir string) manager.Project {
	if covers(m.Here, dir) {
		return m.Here
	}
	return manager.Project{Root: dir}
}

// isDisposable reports an environment whose tool repairs it by making it again.
func isDisposable(m interpreter.Management) bool {
	return m.Owner.Tool == manager.Tox || m.Owner.Tool == manager.Nox
}

func syncOwner(m interpreter.Management) report.Message {
	command := syncProject(m, m.Owner, m.Name)
	if m.Owner.Tool == manager.Poetry && m.OtherActive {
		return afterLeaving(command)
	}
	return command
}

// afterLeaving is for a command that would act on the active environment, or whose result that would hide.
func afterLeaving(command report.Message) report.Message {
	return report.Say("deactivate the active environment, then %s", command)
}

// syncProject installs a project as its tool does. The name of the environment may be empty.
func syncProject(m interpreter.Management, p manager.Project, environment string) report.Message {
	where := projectFlag(m, p)
	switch p.Tool {
	case manager.Poetry:
		return report.Command("poetry install %s", where)
	case manager.Pixi:
		return report.Command("pixi install %s %s", where, pixiEnvironment(environment))
	case manager.Tox:
		return report.Command("tox -r --notest %s %s", where, option("-e", environment))
	case manager.Nox:
		return report.Command("nox --install-only --no-reuse-existing-virtualenvs %s %s", where, option("-s", environment))
	}
	if p.Workspace {
		// Without the flag, uv removes the members that the root does not require.
		return report.Command("uv sync --all-packages %s", where)
	}
	return report.Command("uv sync %s", where)
}

// projectFlag points a tool to its project, unless the user is there.
func projectFlag(m interpreter.Management, p manager.Project) report.Message {
	switch root := report.Dir(p.Root); {
	case files.Equal(p.Root, m.Cwd):
		return report.Message{}
	case p.Tool == manager.Poetry:
		return report.Command("-C %s", root)
	case p.Tool == manager.Pixi:
		return report.Command("--manifest-path %s", root)
	case p.Tool == manager.Tox:
		return report.Command("-c %s", root)
	case p.Tool == manager.Nox:
		return report.Command("-f %s", report.File(filepath.Join(p.Root, "noxfile.py")))
	default:
		return report.Command("--project %s", root)
	}
}

func option(flag, value string) report.Message {
	if value == "" {
		return report.Message{}
	}
	return report.Command("%s %s", report.Name(flag), report.Name(value))
}

func pixiEnvironment(name string) report.Message {
	if name == "default" {
		return report.Message{}
	}
	return option("-e", name)
}

func pixiReinstall(m interpreter.Management, name string) report.Message {
	return report.Command("pixi reinstall %s %s %s", projectFlag(m, m.Owner), pixiEnvironment(m.Name), report.Name(name))
}

// uvRepair keeps the extras and groups that the user has installed, which a plain sync removes.
func uvRepair(m interpreter.Management) report.Message {
	return report.Command("%s --inexact", syncProject(m, m.Owner, ""))
}

func uvInstallLocal(m interpreter.Management, name string, again bool) report.Message {
	if again {
		return report.Command("%s --reinstall-package %s", uvRepair(m), report.Name(name))
	}
	return uvRepair(m)
}

// reinstallByOwner is empty unless the project's tool is what installed a distribution.
func reinstallByOwner(in *interpreter.Interpreter, d *dist.Dist) report.Message {
	m := in.Managed
	switch tool, local := m.Owner.Tool, m.Owner.LocalAt(d.Source) != ""; {
	case tool == manager.Tox && d.Kind == dist.Editable && local:
		return InstallEditable(in, d, d.Source)
	case isDisposable(m):
		return syncOwner(m)
	case tool == manager.Pixi && d.Installer == "conda":
		name, _ := condaPackage(d)
		return pixiReinstall(m, name)
	case tool == manager.Pixi && d.Installer != "pip":
		return pixiReinstall(m, d.Name)
	case tool == manager.UV && local && d.Kind == dist.FromDirectory:
		return InstallCopy(in, d, d.Source)
	case tool == manager.UV && (local || m.Owner.Locks(d.Name)):
		return uvInstallLocal(m, d.Name, true)
	case tool == manager.Poetry && files.Equal(d.Source, m.Owner.Root):
		return syncOwner(m)
	case tool == manager.Poetry && m.Owner.Locks(d.Name):
		return poetryReinstall(in, d)
	}
	return report.Message{}
}

// poetryReinstall removes the distribution first, since Poetry skips whatever is recorded as installed.
func poetryReinstall(in *interpreter.Interpreter, d *dist.Dist) report.Message {
	m := in.Managed
	if m.LacksPip || m.OtherActive || len(d.Damage) > 0 {
		return report.Say("delete %s, then %s", report.Quoted(report.Path(d.Dir)), syncOwner(m))
	}
	return phrase.Both(report.Command("%s -m pip uninstall -y %s", python(in), report.Name(d.Name)), syncOwner(m))
}
