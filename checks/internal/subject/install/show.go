package install

import (
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// ShowDistribution says what is installed under a name.
func ShowDistribution(d *Distribution) []report.Evidence {
	shown := interpreter.Show(d.Interpreter)
	if d.Dist != nil {
		shown = append(shown, report.Fact("install", phrase.Install(d.Dist)), report.Fact("metadata", report.Path(d.Dist.Dir)))
	}
	return shown
}

// DescribeInstalls says what was found in place of one readable install.
func DescribeInstalls(d *Distribution) report.Message {
	switch {
	case d.Err != nil:
		return report.Say("no answer from %s", report.Path(d.Launch.Interpreter))
	case len(d.Sharers) > 0:
		return report.List[report.Name](d.Sharers)
	case d.Denied != nil:
		return report.Say("none in what can be read")
	case d.Dist == nil:
		return report.Say("not installed")
	}
	dirs := []string{d.Dist.Dir}
	for _, other := range d.Namesakes {
		dirs = append(dirs, other.Dir)
	}
	return report.List[report.Path](dirs)
}

// ShowEditable shows the record, the hooks and the imports.
func ShowEditable(e *Editable) []report.Evidence {
	return slices.Concat(
		[]report.Evidence{report.Fact("recorded", report.Dir(e.Recorded.Path))},
		phrase.Few(e.Dist.Hooks, func(h dist.Hook) report.Evidence {
			if targets := h.Targets(); len(targets) > 0 {
				return report.Fact("hook", report.Say("%s, leads to %s", phrase.Line(h.File, h.Number), report.List[report.Dir](targets)))
			}
			return report.Fact("hook", report.Say("%s, installs a finder", phrase.Line(h.File, h.Number)))
		}),
		phrase.Few(e.Imports, func(p Package) report.Evidence {
			if p.Found == nil {
				return report.Fact("origin", report.Say("%s: not found", report.Module(p.Module)))
			}
			return report.Fact("origin", report.Say("%s: %s", report.Module(p.Module), imports.DescribeOrigin(p.Found)))
		}),
		checkout.ShowGit(e.Git),
	)
}

// DescribeLeads says where an editable install leads, and the first import that goes elsewhere.
func DescribeLeads(e *Editable) report.Message {
	install := report.Say("an editable install of %s", report.Dir(e.Recorded.Path))
	for _, p := range e.Imports {
		switch {
		case p.Err != nil || p.Agrees:
		case p.Found == nil:
			return report.Say("%s, but %s is not found", install, report.Module(p.Module))
		default:
			return report.Say("%s, but %s loads from %s", install, report.Module(p.Module), imports.DescribeWhere(p.Found))
		}
	}
	return install
}

// ShowSource shows the tree that an install is held against, and where its name came from.
func ShowSource(s *Source, from report.Message) []report.Evidence {
	return append([]report.Evidence{report.Fact("source", report.Say("%s (%s)", report.Dir(s.Path), from)), report.Fact("identity", report.Name(s.Identity))}, checkout.ShowGit(s.Git)...)
}

// ShowAudit counts the files that were held against RECORD.
func ShowAudit(a *Audit) []report.Evidence {
	intact := a.Checked - len(a.Altered) - len(a.Missing)
	return []report.Evidence{report.Fact("record", phrase.When(a.Checked > 0 && len(a.Problems) == 0, report.Say("%s of %s files intact", report.Number(intact), report.Number(a.Checked))))}
}

// ShowStamp shows what a stamp holds.
func ShowStamp(s *Stamp) []report.Evidence {
	return []report.Evidence{report.Fact("stamp", report.Join(": ", report.Path(s.File), report.List[report.Name](s.Identities)))}
}
