package imports

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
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
	return checkout.JudgeCommit(report.Say("The installed %s", report.Name(d.Name)), d.Commit, wanted, report.Say("install it again from that commit"))
}

// Judge judges where a module loads from. With a place expected, loading
// from there is intended, whatever it hides; expected may be nil.
func Judge(im *Import, expected *checkout.Place) finding.List {
	if im.Err != nil {
		return interpreter.Judge(im.Interpreter)
	}
	if im.Denied != nil {
		return JudgeDenied(im)
	}
	var place finding.List
	switch {
	case im.Found == nil:
		place = JudgeMissing(im)
	case im.Rewriter != "":
		place = dynamic(im, im.Rewriter)
	case im.GoneInit != nil:
		place = recordedGone(im, im.GoneInit)
	case expected == nil && im.Current != nil && im.Current.Root.IsOtherWorktree(im.Deciding().Loads.At):
		place = otherCheckout(im)
	case expected == nil:
		place = finding.CauseOr(shadows(im), otherCheckout(im))
	case !im.Found.LiesIn(*expected):
		place = finding.CauseOr(slices.DeleteFunc(shadows(im), func(report.Anomaly) bool { return !hiddenIn(im, *expected) }), unexpected(im, *expected))
	}
	return slices.Concat(finding.CauseOr(place, JudgeSoundness(im)), hiddenStandardModules(im), JudgeDamage(im.Interpreter, im.Claimants))
}

// JudgeApartFromProject is Judge for an import that is not meant to come from the project around the current directory.
func JudgeApartFromProject(im *Import, expected *checkout.Place) finding.List {
	apart := *im
	apart.Current = nil
	return Judge(&apart, expected)
}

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
		return catalogue.OtherWorktree.Fail(report.Say("%s That is in %s, another worktree of the same repository.", what, checkout.Describe(c.Root(), im.Git)), next)
	case c.At.Installed && !c.Standard(), c.Copied:
		what = report.Say("%s That is an installed copy.", what)
	case !c.Installed():
		what = report.Say("%s It is found through %s.", what, DescribeRoute(c))
	}
	return catalogue.UnexpectedOrigin.Fail(what, next)
}

// otherCheckout notices that the user is editing one copy and running another.
func otherCheckout(im *Import) finding.List {
	here, c := im.Current, im.Deciding().Loads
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
			report.Say("You are in %s, but %s loads from the installed copy %s, so edits here have no effect.", you, report.Module(im.Module), DescribeWhere(c)), next)
	case here.Root.IsOtherWorktree(c.At):
		what := report.Say("You are in %s, but %s loads from %s, another worktree of the same repository.", you, report.Module(im.Module), checkout.Describe(c.Root(), im.Git))
		if !c.Installed() {
			what = report.Say("%s It is found through %s.", what, DescribeRoute(c))
		}
		return catalogue.OtherWorktree.Fail(what, next)
	}
	return catalogue.AnotherCheckout.Fail(report.Say("You are in %s, but %s loads from %s, through %s.", you, report.Module(im.Module), DescribeWhere(c), DescribeRoute(c)), next)
}

// JudgeSoundness asks whether what loads is what its source and its records say.
func JudgeSoundness(im *Import) finding.List {
	if im.Found == nil {
		return nil
	}
	var findings finding.List
	for _, level := range im.Levels {
		findings = append(findings, staleCode(level, im.Suffixes)...)
	}
	findings = slices.Concat(findings, finding.CauseOr(conflicts(im), altered(im)),
		finding.Unreadable(report.Say("%s cannot be imported", report.Module(im.Module)), im.Unreadable))
	if im.Customizer != "" {
		findings = append(findings, catalogue.HookNotRun.Warn(NotRun(im.Interpreter), RunItYourself)...)
	}
	return findings
}

var RunItYourself = report.Say("if you trust it, set the same PYTHONPATH in your shell and run selfcheck import")

func NotRun(in *interpreter.Interpreter) report.Message {
	return report.Say("%s runs at start-up in that environment and may change the answer. selfcheck did not run it.", report.Path(in.Customizer))
}

func altered(im *Import) finding.List {
	if !im.Altered {
		return nil
	}
	owner := im.Found.Owner
	return catalogue.RecordMismatch.FailUnless(owner.Patched(),
		report.Say("%s is not the file that %s installed: it differs from its hash in %s.", report.Path(im.Found.Origin), phrase.Release(owner), report.Path(owner.RecordFile())),
		installer.Reinstall(im.Interpreter, owner))
}

func conflicts(im *Import) finding.List {
	owner := im.Found.Owner
	if owner == nil {
		return nil
	}
	var findings finding.List
	for _, clash := range im.Clashes {
		findings = append(findings, catalogue.DistributionConflict.Fail(
			report.Say("%s and %s both installed %s, with different contents.", phrase.Release(owner), phrase.Release(clash.With), report.List[report.Name](clash.Files)),
			report.Say("%s %s %s, then install only one of them", installer.Pip(im.Interpreter, owner, "uninstall"), report.Name(owner.Name), report.Name(clash.With.Name)))...)
	}
	// An override of the system's copy is meant to have another version.
	rivals := slices.DeleteFunc(slices.Clone(im.Claimants), func(d *dist.Dist) bool {
		return d.Site != owner.Site && slices.ContainsFunc(im.Deciding().Losers, func(c *Copy) bool { return c.Owner == d })
	})
	return append(findings, JudgeVersionConflicts(im.Interpreter, owner, rivals)...)
}

func JudgeVersionConflicts(in *interpreter.Interpreter, owner *dist.Dist, others []*dist.Dist) finding.List {
	var findings finding.List
	for _, other := range others {
		if !pyname.Same(other.Name, owner.Name) || other.Version == owner.Version || other.Version == "" || owner.Version == "" {
			continue
		}
		next := report.Say("delete %s if it is the leftover", report.Path(other.Dir))
		if other.Site == owner.Site {
			next = report.Say("%s %s until none is left, then install it once", installer.Pip(in, owner, "uninstall"), report.Name(owner.Name))
		}
		findings = append(findings, catalogue.VersionConflict.FailUnless(other.Site != owner.Site,
			report.Say("%s says that %s is %s, and %s says %s.", report.Path(owner.Dir), report.Name(owner.Name), report.Name(owner.Version), report.Path(other.Dir), report.Name(other.Version)), next)...)
	}
	return findings
}

func JudgeDamage(in *interpreter.Interpreter, dists []*dist.Dist) finding.List {
	var findings finding.List
	for _, d := range dists {
		for _, err := range d.Damage {
			if d.Kind != dist.Leftover {
				findings = append(findings, catalogue.MetadataDamaged.Unknown(
					report.Say("The metadata of %s is damaged: %s.", report.Name(d.Name), phrase.Fault(err)), installer.Reinstall(in, d))...)
			}
		}
	}
	return findings
}

func staleCode(level *Level, suffixes []string) finding.List {
	c := level.Loads
	builds := slices.DeleteFunc(slices.Clone(level.OtherBuilds), func(build string) bool { return !python.Loads(suffixes, build) })
	switch {
	case level.NewerSource != "":
		return catalogue.LikelyStaleExtension.Fail(
			report.Say("%s loads, and hides %s, which was edited after it was built.", report.Path(c.Origin), report.Path(level.NewerSource)),
			report.Say("rebuild the extension, or delete %s", report.Quoted(report.Path(c.Origin))))
	case len(builds) > 0:
		return catalogue.ExtensionHidesBuild.Fail(
			report.Say("%s loads, and hides another build of itself: %s.", report.Path(c.Origin), report.List[report.Path](builds)),
			report.Say("delete the build that is out of date"))
	case c.Kind == python.Bytecode && !c.Shipped():
		return catalogue.SourcelessBytecode.Fail(
			report.Say("%s loads from %s, which has no source beside it.", report.Module(level.Name), report.Path(c.Origin)),
			report.Say("delete %s, which outlived its source", report.Quoted(report.Path(c.Origin))))
	case level.Cache != "" && (!level.CacheSubtle || !c.At.Installed):
		return catalogue.StaleBytecode.Fail(
			report.Say("Python accepts %s, but it was not compiled from what %s holds now.", report.Path(level.Cache), report.Path(c.Origin)),
			report.Say("delete %s", report.Quoted(report.Path(level.Cache))))
	}
	return nil
}
