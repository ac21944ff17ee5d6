package imports

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// JudgeStranded reports an editable install whose target is gone. The message starts with lead, which may be empty.
func JudgeStranded(in *interpreter.Interpreter, d *dist.Dist, gone string, lead report.Message) finding.List {
	return catalogue.EditableTargetGone.Fail(
		report.Join("", lead, report.Say("The editable install of %s leads to %s, which is gone.", report.Name(d.Name), report.Dir(gone))),
		HintInstallFromNewPlace(in, d))
}

// JudgeMissing says why a module was not found: the most telling cause that was seen.
func JudgeMissing(im *Import) finding.List { return missing(im, im.Current) }

func missing(im *Import, here *CurrentProject) finding.List {
	a, subject := im.Absence, report.Module(im.Module)
	raised := im.Levels[len(im.Levels)-1].Raised
	switch {
	case im.Denied != nil:
		return JudgeDenied(im)
	case a.Sibling != nil:
		return catalogue.ParentElsewhere.Fail(
			report.Say("%s is missing, because its parent loads from %s, through %s. It is in %s, which that hides.",
				subject, DescribeWhere(a.Parent), DescribeRoute(a.Parent), DescribeWhere(a.Sibling)),
			remedy(a.Parent))
	case a.ForeignBuild != "":
		return catalogue.ExtensionForOtherPython.Fail(
			report.Say("%s exists only as %s, which was built for another Python than %s.",
				report.Module(a.Name), report.Path(a.ForeignBuild), interpreter.DescribePython(im.Resolution)),
			report.Say("rebuild or reinstall it with %s", report.Path(im.Launch.Interpreter)))
	case a.Parent == nil && venvBaseChanged(im):
		made := python.VersionIn(a.OldSite)
		if made == "" {
			made = im.Venv.Version
		}
		return catalogue.VenvBaseChanged.Fail(
			report.Say("%s is missing: the venv %s was made for Python %s, but its interpreter is now %s.",
				subject, report.Dir(im.Venv.Root), report.Version(made), report.Version(im.Version)),
			interpreter.HintRecreate(im.Interpreter))
	case a.Stashed != "":
		return catalogue.InterruptedUpgrade.Fail(
			report.Say("%s is missing: an interrupted upgrade left its files in %s.", subject, report.Path(a.Stashed)),
			report.Say("delete the names that start with ~ there, then %s", installer.InstallUnknown(im.Interpreter)))
	case a.Recorded != nil:
		return recordedGone(im, a.Recorded)
	case a.Stranded != nil && (a.Stranded.Claims(im.Module) || len(a.Elsewhere) == 0):
		return JudgeStranded(im.Interpreter, a.Stranded, a.GoneTarget, report.Say("%s is missing. ", subject))
	case a.HiddenPth != "":
		return catalogue.PthHidden.Fail(
			report.Say("%s is missing, because %s has the hidden flag, and so Python skips it.", subject, report.File(a.HiddenPth)),
			report.Command("chflags nohidden %s", report.File(a.HiddenPth)))
	case a.Creator != "":
		return dynamic(im, a.Creator)
	case a.Unmapped != nil:
		return catalogue.EditableUnreached.Fail(
			report.Say("%s is in the checkout as %s, but the editable install of %s does not lead to it.",
				subject, report.Path(a.Source), report.Name(a.Unmapped.Name)),
			installer.Reinstall(im.Interpreter, a.Unmapped))
	case here == nil && onlyOffPath(a):
		return offPath(im)
	case raised != "":
		return catalogue.FinderFailed.Unknown(
			report.Say("An import hook raised %s while looking for %s. It may want to write or run a program, which selfcheck forbids.",
				report.Name(raised), report.Module(a.Name)),
			report.Say("see its own error with %s -c 'import %s'", report.Quoted(report.Path(im.Launch.Interpreter)), subject))
	case im.Customizer != "":
		return catalogue.HookNotRun.Unknown(report.Say("%s was not found. %s", subject, DescribeHookNotRun(im.Interpreter)),
			HintRunHookYourself)
	case slices.ContainsFunc(im.Refused, python.StartsProgram):
		return catalogue.HookNotRun.Unknown(
			report.Say("%s was not found, but a start-up hook wanted to run a program, which selfcheck forbids.", subject),
			report.Say("see whether it loads with %s -c 'import %s'", report.Quoted(report.Path(im.Launch.Interpreter)), subject))
	}
	return finding.CauseOr(shadows(im, here), plainlyMissing(im, here))
}

// venvBaseChanged reports whether the venv was made for another minor version of Python than it now runs.
func venvBaseChanged(im *Import) bool {
	if im.Venv == nil {
		return false
	}
	statesOther := im.Venv.Version != "" && python.Minor(im.Venv.Version) != python.Minor(im.Version)
	return statesOther || im.Absence.OldSite != ""
}

func plainlyMissing(im *Import, here *CurrentProject) finding.List {
	a := im.Absence
	what := report.Say("%s cannot import %s.", report.Path(im.Launch.Interpreter), report.Module(im.Module))
	next := installer.InstallUnknown(im.Interpreter)
	switch local := im.Managed.LocalNamed(a.Name); {
	case a.Parent != nil:
		parent := report.Join(" ", DescribeWhere(a.Parent), phrase.Parenthesised(phrase.Release(a.Parent.Owner)))
		what = report.Say("%s %s has no %s.", what, parent, report.Module(a.Name))
		next = report.Say("check the name, and that this is the version you meant")
	case a.Namesake != nil && len(a.Namesake.Modules()) > 0:
		what = report.Say("%s The distribution %s is installed, but its modules have other names.", what, report.Name(a.Namesake.Name))
		next = report.Command("selfcheck import %s", report.Module(a.Namesake.Modules()[0]))
	case here != nil:
		what = report.Say("%s Its source is in %s, but it is not installed.", what, report.Path(here.Source))
		next = HintInstallCurrentProject(im.Interpreter, here)
	case a.Namesake != nil:
		what = report.Say("%s The distribution %s is installed, but has no module of that name.", what, report.Name(a.Namesake.Name))
		next = report.Say("check the module's name and its letter case")
	case local != "":
		what = report.Say("%s The project of that name in %s is not installed.", what, report.Dir(local))
		next = installer.InstallEditable(im.Interpreter, nil, local)
	}
	if line := a.DeadLine; line != nil {
		what = report.Say("%s %s leads to %s, which is gone.", what, phrase.Line(line.File, line.Number), report.Dir(line.Dir))
	}
	if len(a.Elsewhere) == 0 {
		return catalogue.ModuleMissing.Fail(what, next)
	}
	other := a.Elsewhere[0]
	return catalogue.WrongInterpreter.Fail(
		report.Say("%s %s has it, in %s.", what, report.Path(other.Interpreter), report.Path(other.Origin)),
		report.Say("launch with %s, or %s", report.Quoted(report.Path(other.Interpreter)), next))
}

// onlyOffPath leaves a site directory that belongs to a nearby interpreter to the finding that names that interpreter.
func onlyOffPath(a *Absence) bool {
	return isEgg(a.OffPath) || a.OffPath != "" && len(a.Elsewhere) == 0
}

func isEgg(place string) bool { return filepath.Ext(place) == ".egg" }

func offPath(im *Import) finding.List {
	place := im.Absence.OffPath
	next := report.Say("use the Python that it was installed for, with its site directories on; or %s", installer.InstallUnknown(im.Interpreter))
	if isEgg(place) {
		next = report.Say("add the line ./%s to %s",
			report.Name(filepath.Base(place)), report.File(filepath.Join(filepath.Dir(place), "easy-install.pth")))
	}
	return catalogue.InstalledOffPath.Fail(
		report.Say("%s is installed in %s, which is not on the import path.", report.Module(im.Absence.Name), report.Path(place)), next)
}

func recordedGone(im *Import, gone *Recorded) finding.List {
	return catalogue.RecordedFilesGone.Fail(
		report.Say("%s is recorded as installed, but %s is gone.", phrase.Release(gone.Dist), report.File(gone.File)),
		installer.Reinstall(im.Interpreter, gone.Dist))
}

func dynamic(im *Import, file string) finding.List {
	return catalogue.DynamicPackage.Unknown(
		report.Say("%s changes where its submodules come from as it runs, and selfcheck never runs it, so %s cannot be placed.",
			report.Path(file), report.Module(im.Module)),
		report.Say("check its parent instead, or ask Python: %s",
			report.Command("%s -c %s", report.Path(im.Launch.Interpreter), report.Say("import %s as m; print(m)", report.Module(im.Module)))))
}
