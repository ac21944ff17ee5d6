package installer

import (
	"path/filepath"
	"runtime"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// servesAnotherCheckout reports whether installing source would take an environment from the checkout that it was made for.
func servesAnotherCheckout(m interpreter.Management, d *dist.Dist, source string) bool {
	installedFrom := ""
	if d != nil {
		installedFrom = d.Source
	}
	switch owner := m.Owner; {
	case installedFrom == source:
		return false
	case owner.Root == "":
		return installedFrom != "" && manager.IsPoetrysFor(m.Prefix, d.Name, installedFrom)
	case inOwnersCheckout(m, source):
		return false
	case installedFrom != "":
		return files.Within(installedFrom, owner.Root)
	default:
		return owner.Name != "" && covers(m.Here, source) && pyname.Same(owner.Name, m.Here.Name)
	}
}

// inOwnersCheckout allows for a worktree that lies within the main checkout.
func inOwnersCheckout(m interpreter.Management, dir string) bool {
	inNested := m.Here.Checkout != m.Owner.Checkout && files.Within(m.Here.Checkout, m.Owner.Root) && files.Within(dir, m.Here.Checkout)
	return covers(m.Owner, dir) || files.Within(dir, m.Owner.Root) && !inNested
}

func leaveAnothersEnvironment(in *interpreter.Interpreter, source string) report.Message {
	return report.Say("that environment is another checkout's, so give this one its own: %s", OwnEnvironment(in, source))
}

// OwnEnvironment makes an environment for the project in source, and leaves the one in use as it is.
func OwnEnvironment(in *interpreter.Interpreter, source string) report.Message {
	m := in.Managed
	p := projectIn(m, source)
	venv := filepath.Join(p.Root, ".venv")
	create := syncProject(m, p, "")
	if p.Tool == manager.None {
		create = makeVenv(in, venv, source)
	}
	switch {
	case !m.Active && !m.OtherActive:
		return create
	case p.Tool == manager.Poetry, p.Tool == manager.Pixi:
		return afterLeaving(create)
	}
	return phrase.Both(create, activate(venv))
}

func makeVenv(in *interpreter.Interpreter, venv, source string) report.Message {
	own := report.Path(filepath.Join(venv, "bin", "python"))
	if runtime.GOOS == "windows" {
		own = report.Path(filepath.Join(venv, "Scripts", "python.exe"))
	}
	if usesUV(in, nil) {
		return phrase.Both(report.Command("uv venv %s", report.Dir(venv)), report.Command("uv pip install --python %s -e %s", own, report.Dir(source)))
	}
	return phrase.Both(report.Command("%s -m venv %s", python(in), report.Dir(venv)), report.Command("%s -m pip install -e %s", own, report.Dir(source)))
}

// UseOwnVenv is for a checkout that has a venv, where an install into the active one would break another checkout.
func UseOwnVenv(venv string) report.Message {
	return report.Say("another environment is in use; switch to this checkout's own: %s", activate(venv))
}

// activate is no Command, since only the user's own shell can run it.
func activate(venv string) report.Message {
	if runtime.GOOS == "windows" {
		return report.Say(". %s", report.Quoted(report.Path(filepath.Join(venv, "Scripts", "Activate.ps1"))))
	}
	return report.Say("source %s", report.Quoted(report.Path(filepath.Join(venv, "bin", "activate"))))
}
