package pythonpath

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// JudgeLoaders only warns, since any of it may be meant. A variable gets at most one warning of each kind.
func JudgeLoaders(env process.Environment, entries []LoaderEntry) finding.List {
	where := report.Say("in your shell and its start-up files")
	if env.Of != nil {
		where = process.DescribeWhereSet(env.Of, env.Manager)
	}
	var hiding, unresolved finding.List
	for _, variable := range loaderNames() {
		var hides, gone []report.Value
		for _, e := range entries {
			switch {
			case e.Variable != variable || e.Allowed:
			case e.Gone:
				gone = append(gone, e.describePlace())
			case len(e.Hides) > 0:
				hides = append(hides, report.Join(" ", report.Say("%s in %s", report.List[report.Name](e.Hides), e.describePlace()),
					phrase.Parenthesised(e.describeLoaded())))
			}
		}
		if len(hides) > 0 {
			hiding = append(hiding, catalogue.SystemLibraryHidden.Warn(
				report.Say("%s puts other libraries before the system's: %s.", report.Name(variable), firstFew(hides)),
				report.Say("unless it is meant, which --allow says, remove the entry %s", where))...)
		}
		if len(gone) > 0 {
			unresolved = append(unresolved, catalogue.LoadPathUnresolved.Warn(
				report.Say("%s names what does not exist: %s.", report.Name(variable), firstFew(gone)),
				report.Say("correct or remove the entry %s", where))...)
		}
	}
	return append(hiding, unresolved...)
}
