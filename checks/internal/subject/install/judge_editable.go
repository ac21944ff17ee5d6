package install

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// JudgeInstalled says why there is no single, readable install of a name.
func JudgeInstalled(d *Distribution) finding.List {
	if d.Err != nil {
		return interpreter.Judge(d.Interpreter)
	}
	if d.Dist != nil {
		sameSite := slices.DeleteFunc(slices.Clone(d.Namesakes), func(other *dist.Dist) bool { return other.Site != d.Dist.Site })
		return append(imports.JudgeVersionConflicts(d.Interpreter, d.Dist, sameSite), imports.JudgeDamage(d.Interpreter, []*dist.Dist{d.Dist})...)
	}
	if len(d.Sharers) > 0 {
		return catalogue.NothingToCompare.Unknown(
			report.Say("%s is shared by several distributions: %s.", report.Module(d.Name), report.List[report.Name](d.Sharers)), report.Say("name one of them"))
	}
	if d.Denied != nil {
		return finding.Unreadable(report.Say("Whether %s is installed cannot be told", report.Name(d.Name)), d.Denied)
	}
	what := report.Say("No distribution named %s, or with a module of that name, is installed for %s.", report.Name(d.Name), report.Path(d.Launch.Interpreter))
	next := report.Say("name another environment with --python, or install it: %s %s", installer.Pip(d.Interpreter, nil, "install"), report.Name(d.Name))
	if im := d.Import; im.Found != nil {
		what = report.Say("%s The module loads from %s, through %s.", what, imports.DescribeWhere(im.Found), imports.DescribeRoute(im.Found))
	} else if cause := imports.JudgeMissing(im); cause[0].Code != string(catalogue.ModuleMissing) && cause[0].Severity == report.SeverityError {
		return cause
	}
	if here := d.Import.Current; here != nil {
		next = imports.InstallHere(d.Interpreter, here)
	}
	return catalogue.DistributionMissing.Fail(what, next)
}

// JudgeNotEditable reports an install that is a copy. checkout may be empty.
func JudgeNotEditable(d *Distribution, checkout string) finding.List {
	next := report.Say("%s -e CHECKOUT", installer.Pip(d.Interpreter, d.Dist, "install"))
	if checkout != "" {
		next = installer.InstallEditable(d.Interpreter, d.Dist, checkout)
	}
	return catalogue.NotEditable.Fail(
		report.Say("%s is installed as a copy in %s, so edits to a checkout have no effect.", phrase.Release(d.Dist), report.Dir(d.Dist.Site)), next)
}

// JudgeEditable judges whether the record, the hook and the imports agree on the expected checkout.
func JudgeEditable(e *Editable, expected checkout.Place) finding.List {
	recorded, again := report.Dir(e.Recorded.Path), installer.InstallEditable(e.Interpreter, e.Dist, expected.Path)
	if e.OwnVenv != "" && e.Current.Dir == expected.Path && expected.Real != e.Recorded.Real {
		again = installer.UseOwnVenv(e.OwnVenv)
	}
	outside := func(p Package) bool { return p.Found != nil && !p.Found.LiesIn(expected) }
	switch {
	case e.Denied != nil:
		return finding.Unreadable(report.Say("The editable install of %s cannot be followed", report.Name(e.Dist.Name)), e.Denied)
	case e.GoneTarget != "":
		findings := imports.JudgeStranded(e.Interpreter, e.Dist, e.GoneTarget, report.Message{})
		if e.Project != nil || expected.Real != e.Recorded.Real {
			findings[0].Hint = again
		}
		return findings
	case len(e.Astray) > 0:
		stray := e.Astray[0]
		return catalogue.HookMismatch.Fail(
			report.Say("%s is recorded as installed from %s, but %s leads to %s.", report.Name(e.Dist.Name), recorded, phrase.Line(stray.File, stray.Number), report.Dir(stray.Target.Path)), again)
	case expected.IsOtherWorktree(e.Recorded):
		return catalogue.OtherWorktree.Fail(
			report.Say("%s is installed from %s, another worktree than %s.", report.Name(e.Dist.Name), checkout.Describe(e.Recorded.Path, e.Git), report.Dir(expected.Path)), again)
	case slices.Contains(e.Enclosing, expected.Real), !expected.Holds(e.Recorded) && (!e.Recorded.Holds(expected) || slices.ContainsFunc(e.Imports, outside)):
		return catalogue.AnotherCheckout.Fail(report.Say("%s is installed from %s, not from %s.", report.Name(e.Dist.Name), recorded, report.Dir(expected.Path)), again)
	case !e.Hooked && len(e.Imports)+len(e.Dist.HookFiles()) > 0:
		return catalogue.HookMissing.Fail(
			report.Say("%s is recorded as an editable install of %s, but no .pth or .start line in %s leads there.", report.Name(e.Dist.Name), recorded, report.Dir(e.Dist.Site)),
			installer.Reinstall(e.Interpreter, e.Dist))
	case len(e.Imports) == 0:
		return catalogue.NothingToCompare.Unknown(
			report.Say("No Python package of %s can be made out in %s.", report.Name(e.Dist.Name), recorded),
			report.Say("name the module: selfcheck import MODULE --expect %s; compiled code changes only with a rebuild", report.Quoted(recorded)))
	}
	var findings finding.List
	for _, p := range e.Imports {
		own := imports.JudgeSoundness(p.Import)
		switch {
		case p.Denied != nil:
			own = imports.JudgeDenied(p.Import)
		case p.Bypassed != "":
			own = catalogue.HookMismatch.Fail(report.Say("%s loads from %s, through %s, and not from its source %s.",
				report.Module(p.Module), imports.DescribeWhere(p.Found), imports.DescribeRoute(p.Found), report.Path(p.Bypassed)),
				report.Say("delete %s if it is a leftover; then %s", imports.DescribeWhere(p.Found), installer.Reinstall(e.Interpreter, e.Dist)))
		case p.Found != nil && p.Found.Empty:
			own = imports.Judge(p.Import, nil)
		case !p.Agrees:
			own = imports.Judge(p.Import, &e.Recorded)
		}
		findings = append(findings, own...)
	}
	if len(e.Unreached) > 0 {
		findings = finding.CauseOr(findings, catalogue.EditableUnreached.Fail(
			report.Say("The editable install of %s has a fixed list of files, which does not lead to %s.", report.Name(e.Dist.Name), report.List[report.Path](e.Unreached)),
			installer.Reinstall(e.Interpreter, e.Dist)))
	}
	return findings
}

// JudgeDeclared reports what pyproject.toml has gained since the install.
func JudgeDeclared(e *Editable) finding.List {
	p := e.Project
	if p == nil {
		return nil
	}
	// A dependency that has left an extra is one that nothing has installed.
	dependencies := lacking(p.Requirements, append([]string{e.Dist.Name}, e.Dist.Requires...))
	dependencies = append(dependencies, lacking(p.Extras, slices.Concat([]string{e.Dist.Name}, e.Dist.Requires, e.Dist.Extras, dependencies))...)
	scripts := slices.DeleteFunc(slices.Clone(p.Scripts), func(script string) bool { return e.Dist.EntryPoints[script] == p.EntryPoints[script] })
	for i, script := range scripts {
		if e.Dist.EntryPoints[script] != "" {
			scripts[i] += " = " + p.EntryPoints[script]
		}
	}
	var gained []report.Value
	if len(dependencies) > 0 {
		gained = append(gained, report.Say("the dependency %s", report.List[report.Name](dependencies)))
	}
	if len(scripts) > 0 {
		gained = append(gained, report.Say("the script %s", report.List[report.Name](scripts)))
	}
	if len(gained) == 0 {
		return finding.Unreadable(report.Say("The project's dependencies and scripts cannot be checked"), p.Err)
	}
	return catalogue.MetadataStale.Fail(
		report.Say("%s declares %s, which the installed metadata lacks.", report.Path(p.File()), report.Join(" and ", gained...)),
		installer.InstallEditable(e.Interpreter, e.Dist, p.Dir))
}

// lacking returns the names in requirements that are not among known, once each.
func lacking(requirements, known []string) []string {
	have := map[string]bool{}
	for _, distribution := range known {
		have[pyname.Identifier(distribution)] = true
	}
	var names []string
	for _, requirement := range requirements {
		if wanted := pyname.OfRequirement(requirement); pyname.IsDistribution(wanted) && !have[pyname.Identifier(wanted)] {
			names, have[pyname.Identifier(wanted)] = append(names, wanted), true
		}
	}
	return names
}
