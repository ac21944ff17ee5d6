package installer

import (
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// InstallUnknownCheckout is InstallEditable for a checkout whose place only the user knows.
func InstallUnknownCheckout(in *interpreter.Interpreter, d *dist.Dist) report.Message {
	switch m := in.Managed; {
	case m.Owner.Tool == manager.UV, m.Owner.Tool == manager.Poetry:
		return report.Say("%s --editable CHECKOUT", add(in, report.Message{}))
	case m.Owner.Tool == manager.Pixi:
		return report.Say("list the checkout in pixi's pypi-dependencies, with path and editable = true; then %s", syncOwner(m))
	case isDisposable(m):
		return report.Say("list -e CHECKOUT for that environment, then %s", syncOwner(m))
	case refusesInstall(m, d):
		return report.Say("make a venv, since the system manages this Python, and in it run pip install -e CHECKOUT")
	}
	return report.Say("%s -e CHECKOUT", pipInstall(in, d, report.Message{}))
}
