package imports

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// JudgeCommit holds the commit of a module that was found against the wanted one.
func JudgeCommit(im *Import, wanted checkout.Revision) finding.List {
	if owner := im.Found.Owner; im.Git == nil && owner != nil {
		return JudgeRecordedCommit(owner, wanted)
	}
	return checkout.JudgeHead(report.Say("%s", report.Module(im.Module)), im.Git, wanted)
}

// JudgeRecordedCommit holds the commit that an installer recorded against the wanted one.
func JudgeRecordedCommit(d *dist.Dist, wanted checkout.Revision) finding.List {
	return checkout.JudgeCommit(report.Say("The installed %s", report.Name(d.Name)),
		d.Commit, wanted, report.Say("install it again from that commit"))
}

// Judge judges where a module loads from. With a place expected, loading
// from there is intended, whatever it hides; expected may be nil.
func Judge(im *Import, expected *checkout.Place) finding.List { return judge(im, im.Current, expected) }

// JudgeApartFromProject is Judge for an import that is not meant to come from the project around the current directory.
func JudgeApartFromProject(im *Import, expected *checkout.Place) finding.List {
	return judge(im, nil, expected)
}

// judge takes here for the project that the module is meant to come from. It may be nil.
func judge(im *Import, here *CurrentProject, expected *checkout.Place) finding.List {
	if im.Err != nil {
		return interpreter.Judge(im.Interpreter)
	}
	if im.Denied != nil {
		return JudgeDenied(im)
	}
	var place finding.List
	switch {
	case im.Found == nil:
		place = missing(im, here)
	case im.Rewriter != "":
		place = dynamic(im, im.Rewriter)
	case im.GoneInit != nil:
		place = recordedGone(im, im.GoneInit)
	case expected == nil && here != nil && here.Root.IsOtherWorktree(im.Deciding().Loads.At):
		place = otherCheckout(im, here)
	case expected == nil:
		place = finding.CauseOr(shadows(im, here), otherCheckout(im, here))
	case !im.Found.LiesIn(*expected):
		place = unexpected(im, *expected)
		if hiddenIn(im, *expected) {
			place = finding.CauseOr(shadows(im, here), place)
		}
	}
	damage := finding.CauseOr(JudgeDamage(im.Interpreter, im.Claimants), ownerInDoubt(im))
	return slices.Concat(finding.CauseOr(place, JudgeSoundness(im)), hiddenStandardModules(im), damage)
}

// JudgeDenied reports the unreadable place that could change the answer, if there is one.
func JudgeDenied(im *Import) finding.List {
	return finding.Unreadable(report.Say("Where %s loads from cannot be told", report.Module(im.Module)), im.Denied)
}

func hiddenIn(im *Import, place checkout.Place) bool {
	return slices.ContainsFunc(im.Deciding().Losers, func(c *Copy) bool { return c.LiesIn(place) })
}

func unexpected(im *Import, expected checkout.Place) finding.List {
	c := im.Found
	what := report.Say("%s loads from %s, not from %s.", report.Module(im.Module), DescribeWhere(c), report.Path(expected.Path))
	next := report.Say("put the expected copy first on the import path, or correct --expect")
	if expected.IsRoot {
		next = installer.InstallEditable(im.Interpreter, c.Owner, expected.Path)
	}
	switch {
	case expected.IsOtherWorktree(c.At):
		return catalogue.OtherWorktree.Fail(report.Say("%s That is in %s, another worktree of the same repository.", what,
			checkout.Describe(c.Root(), im.Git)), next)
	case c.At.Installed && !c.Standard(), c.Copied:
		what = report.Say("%s That is an installed copy.", what)
	case !c.Installed():
		what = report.Say("%s It is found through %s.", what, DescribeRoute(c))
	}
	return catalogue.UnexpectedOrigin.Fail(what, next)
}

// otherCheckout notices that the user is editing one copy and running another.
func otherCheckout(im *Import, here *CurrentProject) finding.List {
	c := im.Deciding().Loads
	if here == nil || c.Standard() || c.LiesIn(here.Root) {
		return nil
	}
	copied := c.At.Installed || c.Copied || here.Root.Builds(c.At)
	if here.Root.Checkout.Is(c.At.Checkout) && !copied {
		return nil
	}
	you, next := checkout.Describe(here.Root.Path, here.Git), installer.InstallEditable(im.Interpreter, c.Owner, here.Root.Path)
	if here.Venv != "" {
		next = installer.UseOwnVenv(here.Venv)
	}
	if !c.Installed() {
		next = report.Say("%s, then %s", remedy(c), next)
		if hiddenIn(im, here.Root) {
			next = remedy(c)
		}
	}
	switch {
	case copied:
		return catalogue.InstalledCopy.Warn(
			report.Say("You are in %s, but %s loads from the installed copy %s, so edits here have no effect.",
				you, report.Module(im.Module), DescribeWhere(c)), next)
	case here.Root.IsOtherWorktree(c.At):
		what := report.Say("You are in %s, but %s loads from %s, another worktree of the same repository.",
			you, report.Module(im.Module), checkout.Describe(c.Root(), im.Git))
		if !c.Installed() {
			what = report.Say("%s It is found through %s.", what, DescribeRoute(c))
		}
		return catalogue.OtherWorktree.Fail(what, next)
	}
	return catalogue.AnotherCheckout.Fail(report.Say("You are in %s, but %s loads from %s, through %s.", you, report.Module(im.Module),
		DescribeWhere(c), DescribeRoute(c)), next)
}
