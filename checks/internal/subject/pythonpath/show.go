package pythonpath

import (
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// Show describes each entry of PYTHONPATH, and a module with and without them.
func Show(p *Pollution) []report.Evidence {
	shown := phrase.Few(p.Entries, func(e PathEntry) report.Evidence {
		notes := report.Join("; ",
			phrase.When(e.Allowed, report.Say("allowed")), phrase.When(e.Empty, report.Say("empty, so the current directory")),
			phrase.When(e.Gone, report.Say("gone")),
			phrase.When(e.Redundant && !e.Allowed, report.Say("on the path anyway")),
			phrase.When(e.ForPython != "", report.Say("for Python %s", report.Name(e.ForPython))),
			phrase.When(len(e.Hides) > 0, report.Say("hides %s", report.List[report.Module](e.Hides))))
		return report.Fact("PYTHONPATH", report.Join(": ", report.Dir(e.Dir), notes))
	})
	if p.Clean != nil {
		shown = append(interpreter.Show(p.Clean), shown...)
	}
	if p.With != nil {
		shown = append(shown, report.Fact("with it", imports.DescribeLoaded(p.With)),
			report.Fact("without it", imports.DescribeLoaded(p.Without)))
	}
	var heirs []string
	for _, heir := range p.Heirs {
		heirs = append(heirs, process.DescribeAncestor(heir))
	}
	inherited := report.Say("no: its parent does not start with this value")
	if len(heirs) > 0 {
		inherited = report.Say("from %s", report.List[report.Name](heirs))
	}
	return slices.Concat(shown, []report.Evidence{report.Fact("inherited", inherited)})
}
