package imports

import (
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// remedy says how to get a copy out of the way.
func remedy(c *Copy) report.Message {
	where := DescribeWhere(c)
	switch {
	case c.Standard():
		return report.Say("rename the package, since Python has a module of that name")
	case c.From(python.FromCwd):
		return report.Say("run from another directory, or rename %s", where)
	case c.From(python.FromPythonPath):
		return report.Say("take %s out of PYTHONPATH", report.Dir(c.Entry.Dir))
	case c.From(python.FromUserSite):
		return report.Say("uninstall it from the user site, or set PYTHONNOUSERSITE=1")
	case c.From(python.FromPth):
		return report.Say("remove %s", DescribeEntry(c.Entry))
	case c.From(python.FromCustomize):
		return report.Say("stop sitecustomize from adding %s", report.Dir(c.Entry.Dir))
	case c.From(pytestSources...):
		return remedyUnderPytest(c)
	case c.Owner != nil:
		return report.Say("uninstall %s from %s", phrase.Release(c.Owner), report.Dir(c.Owner.Site))
	}
	return report.Say("rename or delete %s", where)
}

// HintInstallFromNewPlace is the hint for an editable install whose checkout has moved.
func HintInstallFromNewPlace(in *interpreter.Interpreter, d *dist.Dist) report.Message {
	if dir := in.Managed.LocalNamed(d.Name); dir != "" && dir != d.Source {
		return installer.InstallEditable(in, d, dir)
	}
	return report.Say("install it from where the checkout is now: %s", installer.InstallUnknownCheckout(in, d))
}

// HintInstallCurrentProject is the hint to install the project that the user is in. The system's Python would refuse it.
func HintInstallCurrentProject(in *interpreter.Interpreter, here *CurrentProject) report.Message {
	if in.Isolated {
		return installer.InstallEditable(in, nil, here.Root.Path)
	}
	return installer.OwnEnvironment(in, here.Root.Path)
}

// HintRunHookYourself is the hint for a start-up hook that was not run.
var HintRunHookYourself = report.Say("if you trust it, set the same PYTHONPATH in your shell and run selfcheck import")
