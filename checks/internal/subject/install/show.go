package install

import (
	"cmp"
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/installer"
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
	case d.Interpreter.Err != nil:
		return report.Say("no answer from %s", report.Path(d.Interpreter.Launch.Interpreter))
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
		phrase.Few(e.Install.Dist.Hooks, func(h dist.Hook) report.Evidence {
			if targets := h.Targets(); len(targets) > 0 {
				return report.Fact("hook", report.Say("%s, leads to %s", phrase.Line(h.File, h.Number), report.List[report.Dir](targets)))
			}
			return report.Fact("hook", report.Say("%s, installs a finder", phrase.Line(h.File, h.Number)))
		}),
		phrase.Few(e.Imports, func(p PackageImport) report.Evidence {
			if p.Import.Found == nil {
				return report.Fact("origin", report.Say("%s: not found", report.Module(p.Import.Module)))
			}
			return report.Fact("origin", report.Say("%s: %s", report.Module(p.Import.Module), imports.DescribeOrigin(p.Import.Found)))
		}),
		checkout.ShowGit(e.Git),
	)
}

// DescribeLeads says where an editable install leads, and the first import that goes elsewhere.
func DescribeLeads(e *Editable) report.Message {
	install := report.Say("an editable install of %s", report.Dir(e.Recorded.Path))
	for _, p := range e.Imports {
		switch {
		case p.Import.Err != nil || p.loadsSource():
		case p.Import.Found == nil:
			return report.Say("%s, but %s is not found", install, report.Module(p.Import.Module))
		default:
			return report.Say("%s, but %s loads from %s", install, report.Module(p.Import.Module), imports.DescribeWhere(p.Import.Found))
		}
	}
	return install
}

// showSource shows the tree that an install is held against, and why that one.
func showSource(s *Source, reason sourceReason) []report.Evidence {
	return append([]report.Evidence{
		report.Fact("source", report.Say("%s (%s)", report.Dir(s.Path), describeReason(reason))),
		report.Fact("identity", report.Name(s.Identity)),
	}, checkout.ShowGit(s.Git)...)
}

func describeReason(reason sourceReason) report.Message {
	switch reason {
	case typedSource:
		return report.Say("as given")
	case profileSource:
		return report.Say("from the profile")
	case recordedAtInstall:
		return report.Say("recorded at install")
	default:
		return report.Say("the current checkout")
	}
}

func describeUnusableSource(s *Source) report.Message {
	if s.Denied != nil {
		return report.Say("the source cannot be read")
	}
	return report.Say("the source is gone")
}

func describeRevision(wanted checkout.Revision) report.Message {
	return report.Say("commit %s", report.Commit(cmp.Or(wanted.Commit, wanted.Given)))
}

func describeCompared(d *dist.Dist, c *artifact.Comparison) report.Message {
	return report.Say("%s: %s", report.Dir(d.Site), artifact.DescribeComparison(c))
}

func describeOneInstall(name string) report.Message {
	return report.Say("one readable install of %s", report.Module(name))
}

func describeCopy(d *dist.Dist) report.Message { return report.Say("a copy in %s", report.Dir(d.Site)) }

// describeEditableOf is what editable expects. dir may be empty.
func describeEditableOf(dir string) report.Message {
	if dir == "" {
		return report.Say("an editable install")
	}
	return report.Say("an editable install of %s", report.Dir(dir))
}

// ShowAudit counts the files that were held against RECORD.
func ShowAudit(a *Audit) []report.Evidence {
	intact := a.Checked - len(a.Altered) - len(a.Missing)
	counts := report.Say("%s of %s files intact", report.Number(intact), report.Number(a.Checked))
	return []report.Evidence{report.Fact("record", phrase.When(a.Checked > 0 && len(a.Problems) == 0, counts))}
}

// ShowStamp shows what a stamp holds.
func ShowStamp(s *Stamp) []report.Evidence {
	return []report.Evidence{report.Fact("stamp", report.Join(": ", report.Path(s.File), report.List[report.Name](s.Identities)))}
}

// showUncheckedCompiled owns up to the files that have no source to be compared with. Only a new build settles those.
func showUncheckedCompiled(d *Distribution, s *Source, count int) report.Unchecked {
	return report.Unchecked{
		What: report.Say("the content of compiled files (%s), which cannot be compared with source", report.Number(count)),
		Hint: report.Say("to be sure, build them anew: %s", installer.InstallCopy(d.Interpreter, d.Dist, s.Path)),
	}
}

func showUncheckedApplication(module string) report.Unchecked {
	return report.Unchecked{What: report.Say("where its modules load from"), Hint: report.Command("selfcheck import %s", report.Module(module))}
}
