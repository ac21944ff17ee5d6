package imports

import (
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// Show describes where a module loads from, and what lost to it.
func Show(im *Import) []report.Evidence {
	if im.Err != nil {
		return nil
	}
	var shown []report.Evidence
	if c := im.Found; c != nil {
		shown = []report.Evidence{report.Fact("origin", DescribeOrigin(c)), report.Fact("added by", DescribeRoute(c))}
		if c.Origin != "" && c.At.Real != c.Origin && !c.At.Installed {
			shown = append(shown, report.Fact("links to", report.Path(c.At.Real)))
		}
	} else if parent := im.Absence.Parent; parent != nil {
		shown = []report.Evidence{report.Fact("parent", DescribeOrigin(parent)), report.Fact("added by", DescribeRoute(parent))}
	} else {
		shown = phrase.Few(slices.DeleteFunc(slices.Clone(im.Path), func(e python.Entry) bool { return e.Source == python.FromStdlib }),
			func(e python.Entry) report.Evidence {
				return report.Fact("searched", report.Say("%s (%s)", report.Dir(e.Dir), DescribeEntry(&e)))
			})
	}
	for _, level := range im.Levels {
		if !level.Shared {
			shown = append(shown, phrase.Few(level.Losers, func(c *Copy) report.Evidence {
				route := report.Join("; ", DescribeRoute(c), phrase.When(c.Owner != nil, phrase.Release(c.Owner)))
				return report.Fact("hides", report.Say("%s (%s)", DescribeOrigin(c), route))
			})...)
		}
	}
	owners := im.Claimants
	if im.Found != nil && im.Found.Kind != python.Namespace {
		owners = []*dist.Dist{im.Found.Owner}
	}
	installs := phrase.Few(owners, func(d *dist.Dist) report.Evidence { return report.Fact("install", phrase.Install(d)) })
	return slices.Concat(shown, installs, checkout.ShowGit(im.Git))
}

// DescribeOrigin is the file that loads.
func DescribeOrigin(c *Copy) report.Message {
	switch {
	case c.Kind == python.Namespace:
		return report.Say("a namespace package in %s", report.List[report.Dir](c.Dirs))
	case c.Origin == "":
		return report.Say("built into the interpreter")
	case c.Kind == python.Frozen:
		return report.Say("%s (frozen into the interpreter)", report.Path(c.Origin))
	}
	return report.Say("%s", report.Path(c.Origin))
}

// DescribeWhere is a package's directory or a module's file.
func DescribeWhere(c *Copy) report.Message {
	switch place := c.Place(); {
	case place == "":
		return DescribeOrigin(c)
	case c.IsPackage:
		return report.Say("%s", report.Dir(place))
	default:
		return report.Say("%s", report.Path(place))
	}
}

// DescribeRoute says what makes a copy importable.
func DescribeRoute(c *Copy) report.Message {
	switch {
	case c.Standard():
		return report.Say("the standard library")
	case c.Entry != nil:
		return DescribeEntry(c.Entry)
	case c.Editable() && len(c.Owner.Hooks) > 0:
		return report.Say("the finder in %s", phrase.Line(c.Owner.Hooks[0].File, c.Owner.Hooks[0].Number))
	case c.Finder != "":
		return report.Say("the finder in %s", report.Path(c.Finder))
	}
	return report.Say("a start-up hook or its parent package")
}

// DescribeEntry says what put a directory on the path.
func DescribeEntry(e *python.Entry) report.Message {
	switch e.Source {
	case python.FromCwd:
		return report.Say("the current directory")
	case python.FromScript:
		return report.Say("the script's directory")
	case python.FromPythonPath:
		return report.Say("PYTHONPATH")
	case python.FromStdlib:
		return report.Say("the standard library")
	case python.FromSite:
		return report.Say("site-packages")
	case python.FromUserSite:
		return report.Say("the user site")
	case python.FromPth:
		return phrase.Line(e.Line.File, e.Line.Number)
	case python.FromCustomize:
		return report.Say("sitecustomize")
	case python.FromPytestSetting, python.FromConftest, python.FromTestPackage, python.FromTestFile:
		return describePytestEntry(e)
	}
	return report.Say("a start-up hook")
}

// DescribeIntended is the place that a module should load from when the user names none.
func DescribeIntended(im *Import) report.Message {
	if im.Err != nil {
		return report.Message{}
	}
	level := im.Deciding()
	standard := level.Loads != nil && level.Loads.Standard()
	if im.Current != nil && len(level.Lacks) == 0 && !standard {
		return report.Say("%s", report.Path(im.Current.Source))
	}
	for _, c := range append([]*Copy{level.Loads}, level.Losers...) {
		if c != nil && isEnvironmentsOwn(c) {
			if c == level.Loads && im.Found != nil {
				c = im.Found
			}
			return DescribeWhere(c)
		}
	}
	return report.Say("the installed copy, or the only one")
}

// isEnvironmentsOwn reports whether a copy came with Python, or was installed into this very environment.
func isEnvironmentsOwn(c *Copy) bool {
	ownedBehindFinder := c.Entry == nil && c.Owner != nil
	installed := c.Editable() || c.From(python.FromSite) || ownedBehindFinder
	return installed || c.Standard()
}

// DescribeLoaded is the place that a module does load from.
func DescribeLoaded(im *Import) report.Message {
	switch {
	case im.Err != nil:
		return report.Say("no answer from %s", report.Path(im.Launch.Interpreter))
	case im.Found == nil && im.Denied != nil:
		return report.Say("not found in what can be read")
	case im.Found == nil:
		return report.Say("not found")
	}
	return DescribeWhere(im.Found)
}

func describeUnhashed(im *Import) report.Unchecked {
	hint := report.Say("compare it with the copy that it came from")
	if owner := im.Found.Owner; owner != nil && owner.Record != nil && !owner.BySystem() {
		hint = installer.Reinstall(im.Interpreter, owner)
	}
	return report.Unchecked{What: report.Say("whether that file was edited, since no distribution has a hash of it"), Hint: hint}
}

// DescribeHookNotRun says that a start-up hook on a foreign PYTHONPATH was left out.
func DescribeHookNotRun(in *interpreter.Interpreter) report.Message {
	return report.Say("%s runs at start-up in that environment and may change the answer. selfcheck did not run it.",
		report.Path(in.Customizer))
}

// describeRedirected says where a load found a module that its parent places. file may be "".
func describeRedirected(parent, file string) report.Message {
	if file == "" {
		return report.Say("a module that %s provides as it runs", report.Module(parent))
	}
	return report.Say("%s, where %s puts it", report.Path(file), report.Module(parent))
}
