package rules

import (
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/report"
)

// missing says why a module was not found: the most telling cause that was seen.
func missing(im *gather.Import) Findings {
	a, subject := im.Absence, module(im.Module)
	raised := im.Levels[len(im.Levels)-1].Raised
	switch {
	case im.Denied != nil:
		return denied(im)
	case a.Sibling != nil:
		return parentElsewhere.fail(
			say("%s is missing, because its parent loads from %s, through %s. It is in %s, which that hides.",
				subject, evidence.Where(a.Parent), evidence.Route(a.Parent), evidence.Where(a.Sibling)),
			remedy(a.Parent))
	case a.ForeignBuild != "":
		return extensionForOtherPython.fail(
			say("%s exists only as %s, which was built for another Python than %s.", module(a.Name), path(a.ForeignBuild), evidence.Python(im.Resolution)),
			say("rebuild or reinstall it with %s", path(im.Launch.Interpreter)))
	case a.Parent == nil && im.Venv != nil && (a.OldSite != "" || im.Venv.Version != "" && python.Minor(im.Venv.Version) != python.Minor(im.Interpreter.Version)):
		made := python.VersionIn(a.OldSite)
		if made == "" {
			made = im.Venv.Version
		}
		return venvBaseChanged.fail(
			say("%s is missing: the venv %s was made for Python %s, but its interpreter is now %s.", subject, dir(im.Venv.Root), name(made), name(im.Interpreter.Version)),
			recreate(im.Venv))
	case a.Stashed != "":
		return interruptedUpgrade.fail(
			say("%s is missing: an interrupted upgrade left its files in %s.", subject, path(a.Stashed)),
			say("delete the names that start with ~ there, then install it again with %s", pip(im.Interpreter, nil, "install")))
	case a.Recorded != nil:
		return recordedGone(im, a.Recorded)
	case a.Stranded != nil && (a.Stranded.Claims(im.Module) || len(a.Elsewhere) == 0):
		return stranded(im.Interpreter, a.Stranded, a.GoneTarget, say("%s is missing. ", subject))
	case a.Creator != "":
		return dynamic(im, a.Creator)
	case a.Unmapped != nil:
		return editableUnreached.fail(
			say("%s is in the checkout as %s, but the editable install of %s does not lead to it.", subject, path(a.Source), name(a.Unmapped.Name)),
			reinstall(im.Interpreter, a.Unmapped))
	case raised != "":
		return finderFailed.unknown(
			say("An import hook raised %s while looking for %s. It may want to write or run a program, which selfcheck forbids.", name(raised), module(a.Name)),
			say("see its own error with %s -c 'import %s'", quoted(path(im.Launch.Interpreter)), subject))
	case im.Customizer != "":
		return hookNotRun.unknown(say("%s was not found. %s", subject, notRun(im.Interpreter)), runItYourself)
	case slices.ContainsFunc(im.Refused, python.StartsProgram):
		return hookNotRun.unknown(
			say("%s was not found, but a start-up hook wanted to run a program, which selfcheck forbids.", subject),
			say("see whether it loads with %s -c 'import %s'", quoted(path(im.Launch.Interpreter)), subject))
	}
	return causeOr(shadows(im), plainlyMissing(im))
}

func plainlyMissing(im *gather.Import) Findings {
	a := im.Absence
	what := say("%s cannot import %s.", path(im.Launch.Interpreter), module(im.Module))
	next := say("install its distribution: %s NAME", pip(im.Interpreter, nil, "install"))
	switch {
	case a.Parent != nil:
		what = say("%s %s has no %s.", what, join(" ", evidence.Where(a.Parent), parenthesised(evidence.Release(a.Parent.Owner))), module(a.Name))
		next = say("check the name, and that this is the version you meant")
	case a.Namesake != nil && len(a.Namesake.Modules()) > 0:
		what = say("%s The distribution %s is installed, but its modules have other names.", what, name(a.Namesake.Name))
		next = say("selfcheck import %s", module(a.Namesake.Modules()[0]))
	case im.Here != nil:
		what = say("%s Its source is in %s, but it is not installed.", what, path(im.Here.Source))
		next = installHere(im.Interpreter, im.Here)
	}
	if line := a.DeadLine; line != nil {
		what = say("%s %s leads to %s, which is gone.", what, evidence.Line(line.File, line.Number), dir(line.Dir))
	}
	if len(a.Elsewhere) == 0 {
		return moduleMissing.fail(what, next)
	}
	other := a.Elsewhere[0]
	return wrongInterpreter.fail(
		say("%s %s has it, in %s.", what, path(other.Interpreter), path(other.Origin)),
		say("launch with %s, or %s", quoted(path(other.Interpreter)), next))
}

func recordedGone(im *gather.Import, gone *gather.Recorded) Findings {
	return recordedFilesGone.fail(
		say("%s is recorded as installed, but %s is gone.", evidence.Release(gone.Dist), report.File(gone.File)),
		reinstall(im.Interpreter, gone.Dist))
}

func dynamic(im *gather.Import, file string) Findings {
	return dynamicPackage.unknown(
		say("%s changes where its submodules come from as it runs, and selfcheck never runs it, so %s cannot be placed.", path(file), module(im.Module)),
		say("check its parent instead, or ask Python: %s -c 'import %s as m; print(m)'", quoted(path(im.Launch.Interpreter)), module(im.Module)))
}
