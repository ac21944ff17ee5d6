// Package installer words the commands that install or repair a distribution,
// each for the manager that owns the environment.
package installer

import (
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// InstallEditable returns the hint that installs source in place. d is what is installed now, and may be nil.
func InstallEditable(in *interpreter.Interpreter, d *dist.Dist, source string) report.Message {
	m := in.Managed
	switch local := m.Owner.LocalAt(source); {
	case servesAnotherCheckout(m, d, source):
		return leaveAnothersEnvironment(in, source)
	case m.Owner.Tool == manager.Pixi && local == "":
		return report.Say("list %s in pixi's pypi-dependencies, with path and editable = true; then %s", report.Dir(source), syncOwner(m))
	case m.Owner.Tool == manager.Tox && local != "":
		return report.Command("%s --develop", syncOwner(m))
	case m.Owner.Tool == manager.UV && local != "":
		return uvInstallLocal(m, local, d != nil)
	case m.Owner.Tool == manager.Pixi && d != nil:
		return pixiReinstall(m, local)
	case installsEditable(m.Owner, source):
		return syncOwner(m)
	case refusesInstall(m, d):
		return OwnEnvironment(in, source)
	case m.Here.Tool == manager.UV && len(m.Here.Locals) > 1 && m.Here.LocalAt(source) != "":
		// pip would look for the project's local requirements in a registry.
		return report.Command("uv pip install --python %s -e %s", python(in), report.Dir(source))
	}
	return pipInstall(in, d, report.Command("-e %s", report.Dir(source)))
}

// installsEditable reports whether a plain sync installs source in place.
func installsEditable(p manager.Project, source string) bool {
	return p.Tool == manager.Pixi || p.Tool == manager.Poetry && p.Root == source
}

// InstallCopy returns the hint that builds and installs source anew, past any cache. d may be nil.
func InstallCopy(in *interpreter.Interpreter, d *dist.Dist, source string) report.Message {
	m := in.Managed
	switch local := m.Owner.LocalAt(source); {
	case servesAnotherCheckout(m, d, source):
		return leaveAnothersEnvironment(in, source)
	case m.Owner.Tool == manager.UV && local != "":
		return report.Command("%s --no-editable", uvInstallLocal(m, local, true))
	case m.Owner.Tool == manager.Pixi && local != "":
		return pixiReinstall(m, local)
	case isDisposable(m) && local != "":
		return syncOwner(m)
	case refusesInstall(m, d):
		return OwnEnvironment(in, source)
	}
	return pipInstall(in, d, report.Command("--force-reinstall --no-deps --no-cache-dir %s", report.Dir(source)))
}

// Reinstall puts a distribution back as it was installed.
func Reinstall(in *interpreter.Interpreter, d *dist.Dist) report.Message {
	m := in.Managed
	if hint := reinstallByOwner(in, d); !hint.Empty() {
		return hint
	}
	switch {
	case d.BySystem():
		return reinstallPackage(m, d)
	case d.Kind == dist.Editable && d.Source != "":
		return pipInstall(in, d, report.Command("-e %s --force-reinstall --no-deps", report.Dir(d.Source)))
	case d.Kind == dist.FromDirectory && d.Source != "":
		return InstallCopy(in, d, d.Source)
	case len(d.Damage) > 0:
		// What is damaged may be the record of where it came from.
	case d.URL != "":
		return pipInstall(in, d, report.Command("--force-reinstall --no-deps %s", directReference(d)))
	case cameFromIndex(m, d):
		return pipInstall(in, d, report.Command("--force-reinstall --no-deps %s==%s", report.Name(d.Name), report.Version(d.Version)))
	}
	return report.Say("install %s again from where you got it, which its metadata does not show", report.Name(d.Name))
}

// cameFromIndex is for a distribution without a URL. Only a dist-info directory would have recorded one.
func cameFromIndex(m interpreter.Management, d *dist.Dist) bool {
	return filepath.Ext(d.Dir) == ".dist-info" && d.Version != "" && m.LocalNamed(d.Name) == ""
}

// directReference is the archive or the commit that a distribution was installed from.
func directReference(d *dist.Dist) report.Message {
	var reference report.Value = report.Repository(d.URL)
	if d.Kind == dist.FromGit {
		reference = report.Say("git+%s@%s", reference, report.Commit(d.Commit))
	} else if file := dist.LocalPath(d.URL); file != "" && d.Subdirectory == "" {
		reference = report.File(file)
	}
	if d.Subdirectory != "" {
		return report.Command("%s#subdirectory=%s", reference, report.Name(d.Subdirectory))
	}
	return report.Command("%s", reference)
}

// reinstallPackage takes the package's name from its manager's records, since it often differs from the distribution's.
func reinstallPackage(m interpreter.Management, d *dist.Dist) report.Message {
	if name, ok := strings.CutSuffix(filepath.Base(d.RecordFile()), ".md5sums"); ok {
		if m.Superuser {
			return report.Command("apt install --reinstall %s", report.Name(name))
		}
		return report.Command("sudo apt install --reinstall %s", report.Name(name))
	}
	if name, release := condaPackage(d); name != "" && m.Conda != "" {
		return report.Command("%s install --prefix %s --force-reinstall %s=%s",
			report.Name(m.Conda), report.Dir(m.Prefix), report.Name(name), report.Version(release))
	}
	if d.Installer == "conda" {
		return report.Say("reinstall the conda package that has %s", report.Name(d.Name))
	}
	return report.Say("reinstall the system package that has %s", report.Name(d.Name))
}

// condaPackage returns the name and the VERSION=BUILD of the conda package that has a distribution, if one does.
func condaPackage(d *dist.Dist) (name, release string) {
	stem, ok := strings.CutSuffix(filepath.Base(d.RecordFile()), ".json")
	parts := strings.Split(stem, "-")
	if !ok || len(parts) < 3 {
		return "", ""
	}
	return strings.Join(parts[:len(parts)-2], "-"), strings.Join(parts[len(parts)-2:], "=")
}

// Requirement installs a requirement that a distribution declares. The specifier may be empty.
func Requirement(in *interpreter.Interpreter, name, specifier string) report.Message {
	m := in.Managed
	switch dir := m.LocalNamed(name); {
	case dir != "":
		return InstallEditable(in, nil, dir)
	case m.Owner.Locks(name) && m.Owner.Tool != manager.None, isDisposable(m):
		return syncOwner(m)
	}
	return add(in, report.Command("%s%s", report.Name(name), report.Version(specifier)))
}

// InstallUnknown is for a module whose distribution is not known. Its name is left to the user, since a guess may be a stranger's.
func InstallUnknown(in *interpreter.Interpreter) report.Message {
	m, name := in.Managed, report.Command("NAME")
	switch {
	case m.Owner.Tool == manager.Pixi:
		return report.Say("%s; if the project does not list it yet, pixi add NAME", syncOwner(m))
	case isDisposable(m):
		return report.Say("list its distribution for that environment, then %s", syncOwner(m))
	case m.Owner.Tool != manager.None:
		return report.Say("%s; if the project does not list it yet, %s", syncOwner(m), add(in, name))
	case !in.Isolated && m.Here.Tool != manager.None:
		return OwnEnvironment(in, m.Here.Root)
	case m.External:
		return add(in, report.Say("its distribution"))
	case m.Conda != "":
		return report.Say("%s install --prefix %s NAME, with the name of its package", report.Name(m.Conda), report.Quoted(report.Dir(m.Prefix)))
	}
	return report.Say("%s, with the name of its distribution", add(in, name))
}

// add installs what the project does not list.
func add(in *interpreter.Interpreter, requirement report.Message) report.Message {
	m := in.Managed
	switch tool := m.Owner.Tool; {
	case tool == manager.UV:
		return report.Command("uv add %s %s", projectFlag(m, m.Owner), requirement)
	case tool == manager.Poetry:
		return report.Command("poetry add %s %s", projectFlag(m, m.Owner), requirement)
	case tool == manager.Pixi:
		return report.Command("pixi add %s --pypi %s", projectFlag(m, m.Owner), requirement)
	case m.External:
		return report.Say("install %s in a venv or with the system's package manager, since the system manages this Python", requirement)
	}
	return pipInstall(in, nil, requirement)
}
