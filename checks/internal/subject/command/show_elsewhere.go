package command

import (
	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

func showOffPath(copies []OffPathCopy) []report.Evidence {
	return phrase.Few(copies, func(other OffPathCopy) report.Evidence {
		what := phrase.When(other.Built, report.Say("in the checkout"))
		if shim := other.Program.Shim; shim != nil {
			what = DescribeShim(shim)
		}
		about := phrase.Parenthesised(report.Join("; ", report.Version(other.Version), what))
		return report.Fact("off PATH", report.Join(" ", report.Path(other.Program.Path()), about))
	})
}
