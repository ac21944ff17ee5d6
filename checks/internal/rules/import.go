package rules

import (
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/report"
)

// Import judges where a module loads from. With a place expected, loading
// from there is intended, whatever it hides; expected may be nil.
func Import(im *gather.Import, expected *gather.Place) Findings {
	if im.Err != nil {
		return Interpreter(im.Interpreter)
	}
	if im.Denied != nil {
		return denied(im)
	}
	var place Findings
	switch {
	case im.Found == nil:
		place = missing(im)
	case im.Rewriter != "":
		place = dynamic(im, im.Rewriter)
	case im.GoneInit != nil:
		place = recordedGone(im, im.GoneInit)
	case expected == nil && im.Here != nil && im.Here.Root.IsOtherWorktree(im.Deciding().Loads.At):
		place = otherCheckout(im)
	case expected == nil:
		place = causeOr(shadows(im), otherCheckout(im))
	case !im.Found.LiesIn(*expected):
		place = causeOr(slices.DeleteFunc(shadows(im), func(report.Anomaly) bool { return !hiddenIn(im, *expected) }), unexpected(im, *expected))
	}
	return slices.Concat(causeOr(place, soundness(im)), hiddenStandardModules(im), damage(im.Interpreter, im.Claimants))
}

func denied(im *gather.Import) Findings {
	return Unreadable(say("Where %s loads from cannot be told", module(im.Module)), im.Denied)
}

func hiddenIn(im *gather.Import, place gather.Place) bool {
	return slices.ContainsFunc(im.Deciding().Losers, func(c *gather.Copy) bool { return c.LiesIn(place) })
}

func unexpected(im *gather.Import, expected gather.Place) Findings {
	c := im.Found
	what := say("%s loads from %s, not from %s.", module(im.Module), evidence.Where(c), path(expected.Path))
	next := say("put the expected copy first on the import path, or correct --expect")
	if expected.IsRoot {
		next = installEditable(im.Interpreter, c.Owner, expected.Path)
	}
	switch {
	case expected.IsOtherWorktree(c.At):
		return otherWorktree.fail(say("%s That is in %s, another worktree of the same repository.", what, evidence.Checkout(c.Root(), im.Git)), next)
	case c.At.Installed && !c.Standard(), c.Copied:
		what = say("%s That is an installed copy.", what)
	case !c.Installed():
		what = say("%s It is found through %s.", what, evidence.Route(c))
	}
	return unexpectedOrigin.fail(what, next)
}

// otherCheckout notices that the user is editing one copy and running another.
func otherCheckout(im *gather.Import) Findings {
	here, c := im.Here, im.Deciding().Loads
	if here == nil || c.Standard() || c.LiesIn(here.Root) {
		return nil
	}
	copied := c.At.Installed || c.Copied || here.Root.Builds(c.At)
	if here.Root.Checkout.Is(c.At.Checkout) && !copied {
		return nil
	}
	you, next := evidence.Checkout(here.Root.Path, here.Git), installEditable(im.Interpreter, c.Owner, here.Root.Path)
	if here.Venv != "" {
		next = useOwnVenv(here.Venv)
	}
	if !c.Installed() {
		next = say("%s, then %s", remedy(c), next)
		if hiddenIn(im, here.Root) {
			next = remedy(c)
		}
	}
	switch {
	case copied:
		return installedCopy.warn(
			say("You are in %s, but %s loads from the installed copy %s, so edits here have no effect.", you, module(im.Module), evidence.Where(c)), next)
	case here.Root.IsOtherWorktree(c.At):
		what := say("You are in %s, but %s loads from %s, another worktree of the same repository.", you, module(im.Module), evidence.Checkout(c.Root(), im.Git))
		if !c.Installed() {
			what = say("%s It is found through %s.", what, evidence.Route(c))
		}
		return otherWorktree.fail(what, next)
	}
	return anotherCheckout.fail(say("You are in %s, but %s loads from %s, through %s.", you, module(im.Module), evidence.Where(c), evidence.Route(c)), next)
}

// soundness asks whether what loads is what its source and its records say.
func soundness(im *gather.Import) Findings {
	if im.Found == nil {
		return nil
	}
	var findings Findings
	for _, level := range im.Levels {
		findings = append(findings, staleCode(level, im.Suffixes)...)
	}
	findings = slices.Concat(findings, causeOr(conflicts(im), altered(im)),
		Unreadable(say("%s cannot be imported", module(im.Module)), im.Unreadable))
	if im.Customizer != "" {
		findings = append(findings, hookNotRun.warn(notRun(im.Interpreter), runItYourself)...)
	}
	return findings
}

var runItYourself = say("if you trust it, set the same PYTHONPATH in your shell and run selfcheck import")

func notRun(in *gather.Interpreter) message {
	return say("%s runs at start-up in that environment and may change the answer. selfcheck did not run it.", path(in.Customizer))
}

func altered(im *gather.Import) Findings {
	if !im.Altered {
		return nil
	}
	owner := im.Found.Owner
	return recordMismatch.failUnless(owner.Patched(),
		say("%s is not the file that %s installed: it differs from its hash in %s.", path(im.Found.Origin), evidence.Release(owner), path(owner.RecordFile())),
		reinstall(im.Interpreter, owner))
}

func conflicts(im *gather.Import) Findings {
	owner := im.Found.Owner
	if owner == nil {
		return nil
	}
	var findings Findings
	for _, clash := range im.Clashes {
		findings = append(findings, distributionConflict.fail(
			say("%s and %s both installed %s, with different contents.", evidence.Release(owner), evidence.Release(clash.With), report.List[name](clash.Files)),
			say("%s %s %s, then install only one of them", pip(im.Interpreter, owner, "uninstall"), name(owner.Name), name(clash.With.Name)))...)
	}
	// An override of the system's copy is meant to have another version.
	rivals := slices.DeleteFunc(slices.Clone(im.Claimants), func(d *dist.Dist) bool {
		return d.Site != owner.Site && slices.ContainsFunc(im.Deciding().Losers, func(c *gather.Copy) bool { return c.Owner == d })
	})
	return append(findings, versionConflicts(im.Interpreter, owner, rivals)...)
}

func versionConflicts(in *gather.Interpreter, owner *dist.Dist, others []*dist.Dist) Findings {
	var findings Findings
	for _, other := range others {
		if !pyname.Same(other.Name, owner.Name) || other.Version == owner.Version || other.Version == "" || owner.Version == "" {
			continue
		}
		next := say("delete %s if it is the leftover", path(other.Dir))
		if other.Site == owner.Site {
			next = say("%s %s until none is left, then install it once", pip(in, owner, "uninstall"), name(owner.Name))
		}
		findings = append(findings, versionConflict.failUnless(other.Site != owner.Site,
			say("%s says that %s is %s, and %s says %s.", path(owner.Dir), name(owner.Name), name(owner.Version), path(other.Dir), name(other.Version)), next)...)
	}
	return findings
}

func damage(in *gather.Interpreter, dists []*dist.Dist) Findings {
	var findings Findings
	for _, d := range dists {
		for _, err := range d.Damage {
			if d.Kind != dist.Leftover {
				findings = append(findings, metadataDamaged.unknown(
					say("The metadata of %s is damaged: %s.", name(d.Name), evidence.Fault(err)), reinstall(in, d))...)
			}
		}
	}
	return findings
}

func staleCode(level *gather.Level, suffixes []string) Findings {
	c := level.Loads
	builds := slices.DeleteFunc(slices.Clone(level.OtherBuilds), func(build string) bool { return !python.Loads(suffixes, build) })
	switch {
	case level.NewerSource != "":
		return likelyStaleExtension.fail(
			say("%s loads, and hides %s, which was edited after it was built.", path(c.Origin), path(level.NewerSource)),
			say("rebuild the extension, or delete %s", quoted(path(c.Origin))))
	case len(builds) > 0:
		return extensionHidesBuild.fail(
			say("%s loads, and hides another build of itself: %s.", path(c.Origin), report.List[path](builds)),
			say("delete the build that is out of date"))
	case c.Kind == python.Bytecode && !c.Shipped():
		return sourcelessBytecode.fail(
			say("%s loads from %s, which has no source beside it.", module(level.Name), path(c.Origin)),
			say("delete %s, which outlived its source", quoted(path(c.Origin))))
	case level.Cache != "" && (!level.CacheSubtle || !c.At.Installed):
		return staleBytecode.fail(
			say("Python accepts %s, but it was not compiled from what %s holds now.", path(level.Cache), path(c.Origin)),
			say("delete %s", quoted(path(level.Cache))))
	}
	return nil
}
