package install

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// JudgeInstalled says why there is no single, readable install of a name.
func JudgeInstalled(d *Distribution) finding.List {
	if d.Interpreter.Err != nil {
		return interpreter.Judge(d.Interpreter)
	}
	if d.Dist != nil {
		sameSite := slices.DeleteFunc(slices.Clone(d.Namesakes), func(other *dist.Dist) bool { return other.Site != d.Dist.Site })
		return append(imports.JudgeVersionConflicts(d.Interpreter, d.Dist, sameSite),
			imports.JudgeDamage(d.Interpreter, []*dist.Dist{d.Dist})...)
	}
	if len(d.Sharers) > 0 {
		return catalogue.NothingToCompare.Unknown(
			report.Say("%s is shared by several distributions: %s.", report.Module(d.Name), report.List[report.Name](d.Sharers)),
			report.Say("name one of them"))
	}
	if d.Denied != nil {
		return finding.Unreadable(report.Say("Whether %s is installed cannot be told", report.Name(d.Name)), d.Denied)
	}
	what := report.Say("No distribution named %s, or with a module of that name, is installed for %s.", report.Name(d.Name),
		report.Path(d.Interpreter.Launch.Interpreter))
	next := report.Say("name another environment with --python, or %s", installer.InstallUnknown(d.Interpreter))
	if local := d.Interpreter.Managed.LocalNamed(d.Name); local != "" {
		next = installer.InstallEditable(d.Interpreter, nil, local)
	}
	if im := d.Import; im.Found != nil {
		what = report.Say("%s The module loads from %s, through %s.", what, imports.DescribeWhere(im.Found), imports.DescribeRoute(im.Found))
	} else if cause := imports.JudgeMissing(im); namesACause(cause[0]) {
		return cause
	}
	if here := d.Import.Current; here != nil {
		next = imports.HintInstallCurrentProject(d.Interpreter, here)
	} else if d.Local != nil {
		next = installer.InstallEditable(d.Interpreter, nil, d.Local.Dir)
	}
	return catalogue.DistributionMissing.Fail(what, next)
}

// namesACause reports whether a finding says more than that a module is missing.
func namesACause(a report.Anomaly) bool {
	return a.Code != string(catalogue.ModuleMissing) && a.Severity == report.SeverityError
}
