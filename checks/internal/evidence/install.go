package evidence

import (
	"slices"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/report"
)

// Distribution says what is installed under a name.
func Distribution(d *gather.Distribution) facts {
	shown := Interpreter(d.Interpreter)
	if d.Dist != nil {
		shown = append(shown, fact("install", Install(d.Dist)), fact("metadata", path(d.Dist.Dir)))
	}
	return shown
}

// Installs says what was found in place of one readable install.
func Installs(d *gather.Distribution) message {
	switch {
	case d.Err != nil:
		return say("no answer from %s", path(d.Launch.Interpreter))
	case len(d.Sharers) > 0:
		return report.List[name](d.Sharers)
	case d.Denied != nil:
		return say("none in what can be read")
	case d.Dist == nil:
		return say("not installed")
	}
	dirs := []string{d.Dist.Dir}
	for _, other := range d.Namesakes {
		dirs = append(dirs, other.Dir)
	}
	return report.List[path](dirs)
}

// Editable shows the record, the hooks and the imports.
func Editable(e *gather.Editable) facts {
	return slices.Concat(
		facts{fact("recorded", dir(e.Recorded.Path))},
		few(e.Dist.Hooks, func(h dist.Hook) report.Evidence {
			if targets := h.Targets(); len(targets) > 0 {
				return fact("hook", say("%s, leads to %s", Line(h.File, h.Number), report.List[dir](targets)))
			}
			return fact("hook", say("%s, installs a finder", Line(h.File, h.Number)))
		}),
		few(e.Imports, func(p gather.Package) report.Evidence {
			if p.Found == nil {
				return fact("origin", say("%s: not found", module(p.Module)))
			}
			return fact("origin", say("%s: %s", module(p.Module), Origin(p.Found)))
		}),
		Git(e.Git),
	)
}

// Leads says where an editable install leads, and the first import that goes elsewhere.
func Leads(e *gather.Editable) message {
	install := say("an editable install of %s", dir(e.Recorded.Path))
	for _, p := range e.Imports {
		switch {
		case p.Err != nil || p.Agrees:
		case p.Found == nil:
			return say("%s, but %s is not found", install, module(p.Module))
		default:
			return say("%s, but %s loads from %s", install, module(p.Module), Where(p.Found))
		}
	}
	return install
}

// Source shows the tree that an install is held against, and where its name came from.
func Source(s *gather.Source, from message) facts {
	return append(facts{fact("source", say("%s (%s)", dir(s.Path), from)), fact("identity", name(s.Identity))}, Git(s.Git)...)
}

// Comparison counts what was compared.
func Comparison(c *gather.Comparison) message {
	count := func(format message, files []string) message {
		return when(len(files) > 0, say("%s %s", number(len(files)), format))
	}
	return join(", ", say("%s equal", number(c.Equal)), count(say("different"), c.Changed),
		count(say("only in the source"), c.OnlySource), count(say("only in the copy"), c.OnlyCopy),
		when(c.Compiled > 0, say("%s compiled and not compared", number(c.Compiled))),
		when(len(c.Problems) > 0, say("%s unreadable", number(len(c.Problems)))))
}

// Audit counts the files that were held against RECORD.
func Audit(a *gather.Audit) facts {
	intact := a.Checked - len(a.Altered) - len(a.Missing)
	return facts{fact("record", when(a.Checked > 0 && len(a.Problems) == 0, say("%s of %s files intact", number(intact), number(a.Checked))))}
}

// Stamp shows what a stamp holds.
func Stamp(s *gather.Stamp) facts {
	return facts{fact("stamp", join(": ", path(s.File), report.List[name](s.Identities)))}
}
