package launch

import (
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// ReadExpansions finds the text that references brought into any of a launch's resolutions, for Pack.ShowReferences.
func ReadExpansions(fsys *files.FS, resolutions ...*Resolution) func(report.Value, string) []report.Expansion {
	ledger, sought := foreignText(resolutions), namesNotFound(resolutions)
	return func(v report.Value, text string) []report.Expansion {
		var spans []foreign.Span
		switch v.(type) {
		case report.Path, report.File, report.Dir:
			spans = ledger.FindInPath(fsys, text)
		case report.Server:
			spans = ledger.Find(text)
		default:
			// Other names were read from the disk: version 1.0 owes nothing to DEBUG=1.
			if foreign.SharesWord(text, sought) {
				spans = ledger.Find(text)
			}
		}
		var expansions []report.Expansion
		for _, span := range spans {
			expansions = append(expansions, report.Expansion{Start: span.Start, End: span.End, Reference: referenceTo(span.Source)})
		}
		return expansions
	}
}

func referenceTo(source foreign.Source) report.Message {
	switch {
	case source.File != "":
		return report.Say("{file:%s}", report.Path(source.File))
	case source.Variable != "":
		return report.Say("${%s}", report.Name(source.Variable))
	}
	return report.Say("${...}")
}
