package install

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// JudgeNotEditable reports an install that is a copy. checkout may be empty.
func JudgeNotEditable(d *Distribution, checkout string) finding.List {
	next := installer.InstallUnknownCheckout(d.Interpreter, d.Dist)
	if checkout != "" {
		next = installer.InstallEditable(d.Interpreter, d.Dist, checkout)
	}
	return catalogue.NotEditable.Fail(
		report.Say("%s is installed as a copy in %s, so edits to a checkout have no effect.", phrase.Release(d.Dist),
			report.Dir(d.Dist.Site)), next)
}

// JudgeEditable judges whether the record, the hook and the imports agree on the expected checkout.
func JudgeEditable(e *Editable, expected checkout.Place) finding.List {
	d, in := e.Install.Dist, e.Install.Interpreter
	recorded, again := report.Dir(e.Recorded.Path), installer.InstallEditable(in, d, expected.Path)
	if e.OwnVenv != "" && files.Equal(e.Install.Current.Dir, expected.Path) && expected.Real != e.Recorded.Real {
		again = installer.UseOwnVenv(e.OwnVenv)
	}
	switch {
	case e.Denied != nil:
		return finding.Unreadable(report.Say("The editable install of %s cannot be followed", report.Name(d.Name)), e.Denied)
	case e.GoneTarget != "":
		findings := imports.JudgeStranded(in, d, e.GoneTarget, report.Message{})
		if e.Project != nil || expected.Real != e.Recorded.Real {
			findings[0].Hint = again
		}
		return findings
	case len(e.Astray) > 0:
		stray := e.Astray[0]
		return catalogue.HookMismatch.Fail(
			report.Say("%s is recorded as installed from %s, but %s leads to %s.", report.Name(d.Name), recorded,
				phrase.Line(stray.File, stray.Number), report.Dir(stray.Target.Path)), again)
	case expected.IsOtherWorktree(e.Recorded):
		return catalogue.OtherWorktree.Fail(
			report.Say("%s is installed from %s, another worktree than %s.", report.Name(d.Name), checkout.Describe(e.Recorded.Path, e.Git),
				report.Dir(expected.Path)), again)
	case isAnotherCheckout(e, expected):
		return catalogue.AnotherCheckout.Fail(report.Say("%s is installed from %s, not from %s.", report.Name(d.Name), recorded,
			report.Dir(expected.Path)), again)
	case !e.Hooked && len(e.Imports)+len(d.HookFiles()) > 0:
		return catalogue.HookMissing.Fail(
			report.Say("%s is recorded as an editable install of %s, but no .pth or .start line in %s leads there.", report.Name(d.Name),
				recorded, report.Dir(d.Site)),
			installer.Reinstall(in, d))
	case len(e.Imports) == 0:
		return catalogue.NothingToCompare.Unknown(
			report.Say("No Python package of %s can be made out in %s.", report.Name(d.Name), recorded),
			report.Say("name the module: selfcheck import MODULE --expect %s; compiled code changes only with a rebuild",
				report.Quoted(recorded)))
	}
	return judgeImports(e)
}

// isAnotherCheckout reports whether an install is not of the expected checkout.
// A part of the recorded one may be expected, if all the packages load from that part.
func isAnotherCheckout(e *Editable, expected checkout.Place) bool {
	switch {
	case slices.Contains(e.Enclosing, expected.Real):
		return true
	case expected.Holds(e.Recorded):
		return false
	}
	loadsOutside := func(p PackageImport) bool { return p.Import.Found != nil && !p.Import.Found.LiesIn(expected) }
	return !e.Recorded.Holds(expected) || slices.ContainsFunc(e.Imports, loadsOutside)
}

// judgeImports judges whether each package and module loads from its source.
func judgeImports(e *Editable) finding.List {
	d, in := e.Install.Dist, e.Install.Interpreter
	var findings finding.List
	for _, p := range e.Imports {
		own := imports.JudgeSoundness(p.Import)
		switch {
		case p.Import.Denied != nil:
			own = imports.JudgeDenied(p.Import)
		case p.Bypassed != "":
			own = catalogue.HookMismatch.Fail(report.Say("%s loads from %s, through %s, and not from its source %s.",
				report.Module(p.Import.Module), imports.DescribeWhere(p.Import.Found), imports.DescribeRoute(p.Import.Found),
				report.Path(p.Bypassed)),
				report.Say("delete %s if it is a leftover; then %s", imports.DescribeWhere(p.Import.Found), installer.Reinstall(in, d)))
		case p.Import.Found != nil && p.Import.Found.Empty:
			own = imports.Judge(p.Import, nil)
		case !p.InCheckout:
			own = imports.Judge(p.Import, &e.Recorded)
		}
		findings = append(findings, own...)
	}
	if len(e.Unreached) > 0 {
		findings = finding.CauseOr(findings, catalogue.EditableUnreached.Fail(
			report.Say("The editable install of %s has a fixed list of files, which does not lead to %s.", report.Name(d.Name),
				report.List[report.Path](e.Unreached)),
			installer.Reinstall(in, d)))
	}
	return findings
}

// judgeEditableCommit holds the recorded checkout against a revision.
func judgeEditableCommit(e *Editable, wanted checkout.Revision) finding.List {
	return checkout.JudgeHead(report.Say("%s", report.Module(e.Install.Name)), e.Git, wanted)
}
