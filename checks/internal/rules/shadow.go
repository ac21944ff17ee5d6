package rules

import (
	"maps"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/words"
	"selfcheck/report"
)

// shadows finds the outermost part of the name at which one copy hides another.
func shadows(im *gather.Import) Findings {
	for _, level := range im.Levels {
		if level.Loads == nil || level.Shared {
			continue
		}
		if findings := shadowAt(im, level); len(findings) > 0 {
			return findings
		}
	}
	return nil
}

func shadowAt(im *gather.Import, level *gather.Level) Findings {
	c, subject := level.Loads, module(level.Name)
	i := slices.IndexFunc(level.Losers, func(loser *gather.Copy) bool { return loser.Standard() || loser.Installed() })
	switch {
	case c.Kind == python.Namespace && i >= 0 && level.Losers[i].Kind != python.Namespace:
		return bareDirectory.fail(
			say("The bare directory %s loads as an empty namespace package, and hides %s. It is found through %s.", evidence.Where(c), evidence.Where(level.Losers[i]), evidence.Route(c)),
			remedy(c))
	case c.Empty && level.Name == im.Module:
		return bareDirectory.fail(
			say("%s is only the bare directory %s, which loads as an empty namespace package.", subject, evidence.Where(c)),
			say("install %s; %s", subject, remedy(c)))
	case c.Standard():
		// A backport loses to the standard library by design. A project in development does not.
		if i = slices.IndexFunc(level.Losers, (*gather.Copy).Editable); i < 0 {
			return nil
		}
	case i < 0 && len(level.Losers) > 0 && !c.Installed() && c.Kind != python.Namespace:
		return severalCopies.warn(
			say("%s is not installed. It loads from %s, through %s, and hides %s.", subject, evidence.Where(c), evidence.Route(c), evidence.Where(level.Losers[0])),
			say("say which copy you mean with --expect"))
	case i < 0 || c.Kind == python.Namespace:
		return nil
	}
	switch hidden := level.Losers[i]; {
	case hidden.Standard():
		return hidesStandard(level.Name, c.Copy, true)
	case overrides(im.Resolution, c, hidden):
		return nil
	case !isCheckoutOf(im, c, hidden):
		return shadowed.fail(
			say("%s loads from %s, through %s, and hides the installed %s.", subject, evidence.Where(c), evidence.Route(c), evidence.Where(hidden)),
			remedy(c))
	case len(level.Lacks) > 0:
		aside := say("run from another directory")
		if !c.From(python.FromCwd) {
			aside = remedy(c)
		}
		return checkoutIncomplete.fail(
			say("The checkout's %s hides the installed %s, and lacks its %s.", evidence.Where(c), evidence.Where(hidden), report.List[module](level.Lacks)),
			say("%s, or build in place: %s", aside, installEditable(im.Interpreter, hidden.Owner, c.Project.Dir)))
	default:
		return checkoutHidesInstall.warn(
			say("The checkout's %s loads, through %s, and hides the installed %s.", evidence.Where(c), evidence.Route(c), evidence.Where(hidden)),
			say("make them one: %s", installEditable(im.Interpreter, hidden.Owner, c.Project.Dir)))
	}
}

// overrides reports whether c is installed in a site directory that is meant
// to come before the other copy's, as a venv's comes before the system's.
func overrides(r *python.Resolution, c, hidden *gather.Copy) bool {
	own, other := slices.Index(r.Dirs(), c.Site()), slices.Index(r.Dirs(), hidden.Site())
	unrecordedHook := c.From(python.FromPth) && c.Owner == nil
	// A .pth file that layers other packages behind the environment's own is no install of them.
	layered := c.Owner != nil && hidden.From(python.FromPth) && !hidden.Editable() && hidden.Project == nil
	return own >= 0 && r.Path[own].Source == python.FromSite && (own < other || layered) && !unrecordedHook
}

// isCheckoutOf reports whether c is the source of the installed copy that it
// hides. Where the install leads to another checkout, that holds only for a
// user who stands in this one.
func isCheckoutOf(im *gather.Import, c, hidden *gather.Copy) bool {
	if c.Project == nil {
		return false
	}
	if im.Here != nil {
		return c.LiesIn(im.Here.Root) && (hidden.Owner == nil || c.Project.Name == "" || c.Project.IsNamed(hidden.Owner.Name))
	}
	owner := hidden.Owner
	return owner != nil && !hidden.Editable() && (owner.Source == c.Project.Dir || owner.Source == "" && c.Project.IsNamed(owner.Name))
}

// remedy says how to get a copy out of the way.
func remedy(c *gather.Copy) message {
	where := evidence.Where(c)
	switch {
	case c.Standard():
		return say("rename the package, since Python has a module of that name")
	case c.From(python.FromCwd):
		return say("run from another directory, or rename %s", where)
	case c.From(python.FromPythonPath):
		return say("take %s out of PYTHONPATH", dir(c.Entry.Dir))
	case c.From(python.FromUserSite):
		return say("uninstall it from the user site, or set PYTHONNOUSERSITE=1")
	case c.From(python.FromPth):
		return say("remove %s", evidence.Entry(c.Entry))
	case c.From(python.FromCustomize):
		return say("stop sitecustomize from adding %s", dir(c.Entry.Dir))
	case c.Owner != nil:
		return say("uninstall %s from %s", evidence.Release(c.Owner), dir(c.Owner.Site))
	}
	return say("rename or delete %s", where)
}

// widelyImported are the standard modules that nearly every program loads,
// itself or through another.
const widelyImported = `__future__ abc argparse ast asyncio base64 bisect calendar codecs collections contextlib copy copyreg
	dataclasses datetime dis email encodings enum fnmatch functools gettext glob hashlib heapq http importlib inspect io json keyword
	linecache locale logging math numbers opcode operator os pathlib pickle platform queue random re reprlib select selectors shutil
	signal site socket ssl stat string struct subprocess tempfile textwrap threading token tokenize traceback types typing urllib
	uuid warnings weakref`

// hiddenStandardModules reports files that stand ahead of the standard library and really win.
func hiddenStandardModules(im *gather.Import) Findings {
	var findings Findings
	for _, standard := range slices.Sorted(maps.Keys(im.Lookups)) {
		level := im.Lookups[standard].Levels[0]
		c := level.Winner()
		if level.Name != pyname.Top(im.Module) && c != nil && !c.Standard() && !c.From(python.FromSite) &&
			slices.ContainsFunc(level.Copies, (*python.Copy).Standard) {
			findings = append(findings, hidesStandard(level.Name, c, words.In(level.Name, widelyImported))...)
		}
	}
	return findings
}

func hidesStandard(standard string, c *python.Copy, breaks bool) Findings {
	found := &gather.Copy{Copy: c}
	next := say("rename %s", evidence.Where(found))
	if c.From(python.FromPythonPath, python.FromPth) {
		next = say("%s, or %s", next, remedy(found))
	}
	return standardModuleHidden.failUnless(!breaks,
		say("%s hides the standard module %s. It is found through %s.", evidence.Where(found), module(standard), evidence.Route(found)), next)
}
