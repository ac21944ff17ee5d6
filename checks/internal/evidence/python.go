package evidence

import (
	"slices"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/report"
)

// Interpreter says which Python was asked, and why that one.
func Interpreter(in *gather.Interpreter) facts {
	l := in.Launch
	var version message
	if in.Resolution != nil {
		version = Python(in.Resolution)
	}
	shown := facts{
		fact("python", say("%s (%s)", path(l.Interpreter), join(", ", version, say("from %s", Choice(l.Choice))))),
		fact("script", when(l.Script != "", say("%s", path(l.Script)))),
	}
	if in.Resolution != nil && len(in.Refused) > 0 {
		shown = append(shown, fact("refused", say("a start-up hook was denied %s", report.List[name](slices.Compact(in.Refused)))))
	}
	return shown
}

// Choice names what chose an interpreter.
func Choice(c python.Choice) message {
	return join(" ", name(c.By), when(c.File != "", say("%s", path(c.File))))
}

// Python names an implementation and its version.
func Python(r *python.Resolution) message {
	implementation, known := map[string]string{"cpython": "CPython", "pypy": "PyPy"}[r.Implementation]
	if !known {
		implementation = r.Implementation
	}
	return say("%s %s", name(implementation), name(r.Version))
}

// Import describes where a module loads from, and what lost to it.
func Import(im *gather.Import) facts {
	if im.Err != nil {
		return nil
	}
	var shown facts
	if c := im.Found; c != nil {
		shown = facts{fact("origin", Origin(c)), fact("added by", Route(c))}
		if c.Origin != "" && c.At.Real != c.Origin && !c.At.Installed {
			shown = append(shown, fact("links to", path(c.At.Real)))
		}
	} else if parent := im.Absence.Parent; parent != nil {
		shown = facts{fact("parent", Origin(parent)), fact("added by", Route(parent))}
	} else {
		shown = few(slices.DeleteFunc(slices.Clone(im.Path), func(e python.Entry) bool { return e.Source == python.FromStdlib }),
			func(e python.Entry) report.Evidence { return fact("searched", say("%s (%s)", dir(e.Dir), Entry(&e))) })
	}
	for _, level := range im.Levels {
		if !level.Shared {
			shown = append(shown, few(level.Losers, func(c *gather.Copy) report.Evidence {
				return fact("hides", say("%s (%s)", Origin(c), join("; ", Route(c), when(c.Owner != nil, Release(c.Owner)))))
			})...)
		}
	}
	owners := im.Claimants
	if im.Found != nil && im.Found.Kind != python.Namespace {
		owners = []*dist.Dist{im.Found.Owner}
	}
	return slices.Concat(shown, few(owners, func(d *dist.Dist) report.Evidence { return fact("install", Install(d)) }), Git(im.Git))
}

// Origin is the file that loads.
func Origin(c *gather.Copy) message {
	switch {
	case c.Kind == python.Namespace:
		return say("a namespace package in %s", report.List[dir](c.Dirs))
	case c.Origin == "":
		return say("built into the interpreter")
	case c.Kind == python.Frozen:
		return say("%s (frozen into the interpreter)", path(c.Origin))
	}
	return say("%s", path(c.Origin))
}

// Where is a package's directory or a module's file.
func Where(c *gather.Copy) message {
	switch place := c.Place(); {
	case place == "":
		return Origin(c)
	case c.IsPackage:
		return say("%s", dir(place))
	default:
		return say("%s", path(place))
	}
}

// Route says what makes a copy importable.
func Route(c *gather.Copy) message {
	switch {
	case c.Standard():
		return say("the standard library")
	case c.Entry != nil:
		return Entry(c.Entry)
	case c.Editable() && len(c.Owner.Hooks) > 0:
		return say("the finder in %s", Line(c.Owner.Hooks[0].File, c.Owner.Hooks[0].Number))
	case c.Finder != "":
		return say("the finder in %s", path(c.Finder))
	}
	return say("a start-up hook or its parent package")
}

// Entry says what put a directory on the path.
func Entry(e *python.Entry) message {
	switch e.Source {
	case python.FromCwd:
		return say("the current directory")
	case python.FromScript:
		return say("the script's directory")
	case python.FromPythonPath:
		return say("PYTHONPATH")
	case python.FromStdlib:
		return say("the standard library")
	case python.FromSite:
		return say("site-packages")
	case python.FromUserSite:
		return say("the user site")
	case python.FromPth:
		return Line(e.Line.File, e.Line.Number)
	case python.FromCustomize:
		return say("sitecustomize")
	}
	return say("a start-up hook")
}

// Release names a distribution, which may be nil, and its version.
func Release(d *dist.Dist) message {
	if d == nil {
		return message{}
	}
	return join(" ", name(d.Name), name(d.Version))
}

// Install describes how a distribution, which may be nil, was installed.
func Install(d *dist.Dist) message {
	if d == nil {
		return message{}
	}
	kind := say("regular install")
	switch {
	case d.Kind == dist.Editable:
		kind = say("editable")
	case d.Kind == dist.FromDirectory:
		kind = say("copied from %s", dir(d.Source))
	case d.Kind == dist.FromGit && d.Source != "":
		kind = say("built from %s of %s", report.Commit(d.Commit), dir(d.Source))
	case d.Kind == dist.FromGit:
		kind = say("built from %s of %s", report.Commit(d.Commit), report.Repository(d.URL))
	case d.Kind == dist.Leftover:
		kind = say("not installed: only %s", path(d.Dir))
	}
	return join(", ", Release(d), kind, when(d.Installer != "", say("by %s", name(d.Installer))))
}

// Intended is the place that a module should load from when the user names none.
func Intended(im *gather.Import) message {
	if im.Err != nil {
		return message{}
	}
	level := im.Deciding()
	if im.Here != nil && len(level.Lacks) == 0 && (level.Loads == nil || !level.Loads.Standard()) {
		return say("%s", path(im.Here.Source))
	}
	for _, c := range append([]*gather.Copy{level.Loads}, level.Losers...) {
		if c != nil && (c.Standard() || c.Editable() || c.From(python.FromSite) || c.Entry == nil && c.Owner != nil) {
			if c == level.Loads && im.Found != nil {
				c = im.Found
			}
			return Where(c)
		}
	}
	return say("the installed copy, or the only one")
}

// Loaded is the place that a module does load from.
func Loaded(im *gather.Import) message {
	switch {
	case im.Err != nil:
		return say("no answer from %s", path(im.Launch.Interpreter))
	case im.Found == nil && im.Denied != nil:
		return say("not found in what can be read")
	case im.Found == nil:
		return say("not found")
	}
	return Where(im.Found)
}
