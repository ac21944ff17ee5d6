package evidence

import (
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// Expansions finds the text that an entry's references brought in, for Pack.ShowReferences.
func Expansions(fsys *files.FS, s *gather.Server) func(report.Value, string) []report.Expansion {
	ledger, sought := s.ForeignText(), s.NamesNotFound()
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

func referenceTo(source foreign.Source) message {
	switch {
	case source.File != "":
		return say("{file:%s}", path(source.File))
	case source.Variable != "":
		return say("${%s}", name(source.Variable))
	}
	return say("${...}")
}
