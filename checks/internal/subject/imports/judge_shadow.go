package imports

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
	"selfcheck/report"
)

// shadows finds the outermost part of the name at which one copy hides another.
func shadows(im *Import, here *CurrentProject) finding.List {
	for _, level := range im.Levels {
		if level.Loads == nil || level.Shared {
			continue
		}
		if findings := shadowAt(im, here, level); len(findings) > 0 {
			return findings
		}
	}
	return nil
}

func shadowAt(im *Import, here *CurrentProject, level *Level) finding.List {
	c, subject := level.Loads, report.Module(level.Name)
	i := slices.IndexFunc(level.Losers, func(loser *Copy) bool { return loser.Standard() || loser.Installed() })
	switch {
	case c.Kind == python.Namespace && i >= 0 && level.Losers[i].Kind != python.Namespace:
		return catalogue.BareDirectory.Fail(
			report.Say("The bare directory %s loads as an empty namespace package, and hides %s. It is found through %s.",
				DescribeWhere(c), DescribeWhere(level.Losers[i]), DescribeRoute(c)),
			remedy(c))
	case c.Empty && level.Name == im.Module:
		return catalogue.BareDirectory.Fail(
			report.Say("%s is only the bare directory %s, which loads as an empty namespace package.", subject, DescribeWhere(c)),
			report.Say("install %s; %s", subject, remedy(c)))
	case c.Standard():
		// A backport loses to the standard library by design. A project in development does not.
		if i = slices.IndexFunc(level.Losers, (*Copy).Editable); i < 0 {
			return nil
		}
	case c.Kind == python.Namespace:
		return nil
	case i < 0 && len(level.Losers) > 0 && !c.Installed():
		return catalogue.SeveralCopies.Warn(
			report.Say("%s is not installed. It loads from %s, through %s, and hides %s.",
				subject, DescribeWhere(c), DescribeRoute(c), DescribeWhere(level.Losers[0])),
			report.Say("say which copy you mean with --expect"))
	case i < 0:
		return nil
	}
	return hidesProvided(im, here, level, level.Losers[i])
}

// hidesProvided judges a copy that hides one which the environment provides.
func hidesProvided(im *Import, here *CurrentProject, level *Level, hidden *Copy) finding.List {
	c, subject := level.Loads, report.Module(level.Name)
	switch {
	case hidden.Standard():
		return hidesStandard(level.Name, c.Copy, true)
	case overrides(im.Resolution, c, hidden):
		return nil
	case !isCheckoutOf(here, c, hidden):
		return catalogue.Shadowed.Fail(
			report.Say("%s loads from %s, through %s, and hides the installed %s.",
				subject, DescribeWhere(c), DescribeRoute(c), DescribeWhere(hidden)),
			remedy(c))
	case len(level.Lacks) > 0:
		aside := report.Say("run from another directory")
		if !c.From(python.FromCwd) {
			aside = remedy(c)
		}
		return catalogue.CheckoutIncomplete.Fail(
			report.Say("The checkout's %s hides the installed %s, and lacks its %s.",
				DescribeWhere(c), DescribeWhere(hidden), report.List[report.Module](level.Lacks)),
			report.Say("%s, or build in place: %s", aside, installer.InstallEditable(im.Interpreter, hidden.Owner, c.Project.Dir)))
	default:
		return catalogue.CheckoutHidesInstall.Warn(
			report.Say("The checkout's %s loads, through %s, and hides the installed %s.",
				DescribeWhere(c), DescribeRoute(c), DescribeWhere(hidden)),
			report.Say("make them one: %s", installer.InstallEditable(im.Interpreter, hidden.Owner, c.Project.Dir)))
	}
}

// overrides reports whether c is installed in a site directory that is meant
// to come before the other copy's, as a venv's comes before the system's.
func overrides(r *python.Resolution, c, hidden *Copy) bool {
	own, other := slices.Index(r.Dirs(), c.Site()), slices.Index(r.Dirs(), hidden.Site())
	unrecordedHook := c.From(python.FromPth) && c.Owner == nil
	if own < 0 || r.Path[own].Source != python.FromSite || unrecordedHook {
		return false
	}
	// A .pth file that layers other packages behind the environment's own is no install of them.
	layered := hidden.From(python.FromPth) && !hidden.Editable() && hidden.Project == nil
	return own < other || layered && c.Owner != nil
}

// isCheckoutOf reports whether c is the source of the installed copy that it
// hides. Where the install leads to another checkout, that holds only for a
// user who stands in this one.
func isCheckoutOf(here *CurrentProject, c, hidden *Copy) bool {
	if c.Project == nil {
		return false
	}
	owner := hidden.Owner
	if here != nil {
		mayBeSameProject := owner == nil || c.Project.Name == "" || c.Project.IsNamed(owner.Name)
		return c.LiesIn(here.Root) && mayBeSameProject
	}
	if owner == nil || hidden.Editable() {
		return false
	}
	return files.Equal(owner.Source, c.Project.Dir) || owner.Source == "" && c.Project.IsNamed(owner.Name)
}

// widelyImported are the standard modules that nearly every program loads,
// itself or through another.
const widelyImported = `__future__ abc argparse ast asyncio base64 bisect calendar codecs collections contextlib copy copyreg
	dataclasses datetime dis email encodings enum fnmatch functools gettext glob hashlib heapq http importlib inspect io json keyword
	linecache locale logging math numbers opcode operator os pathlib pickle platform queue random re reprlib select selectors shutil
	signal site socket ssl stat string struct subprocess tempfile textwrap threading token tokenize traceback types typing urllib
	uuid warnings weakref`

// hiddenStandardModules reports files that stand ahead of the standard library and really win.
func hiddenStandardModules(im *Import) finding.List {
	var findings finding.List
	for _, standard := range im.Rivals {
		level := im.Lookups[standard].Levels[0]
		c := level.Winner()
		stray := c != nil && !c.Standard() && !c.From(python.FromSite)
		if stray && level.Name != pyname.Top(im.Module) && slices.ContainsFunc(level.Copies, (*python.Copy).Standard) {
			findings = append(findings, hidesStandard(level.Name, c, words.In(level.Name, widelyImported))...)
		}
	}
	return findings
}

func hidesStandard(standard string, c *python.Copy, breaks bool) finding.List {
	found := &Copy{Copy: c}
	next := report.Say("rename %s", DescribeWhere(found))
	if c.From(python.FromPythonPath, python.FromPth) {
		next = report.Say("%s, or %s", next, remedy(found))
	}
	return catalogue.StandardModuleHidden.FailUnless(!breaks,
		report.Say("%s hides the standard module %s. It is found through %s.",
			DescribeWhere(found), report.Module(standard), DescribeRoute(found)), next)
}
