package launch

import (
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/report"
)

// ShowAudit lists a launch's variables, headers and secret-bearing arguments by name and kind.
func ShowAudit(items []audit.Item) []report.Evidence {
	const limit = 50
	// Secrets and references come first in a list that is cut.
	if len(items) > limit {
		items = slices.SortedStableFunc(slices.Values(items),
			func(a, b audit.Item) int { return auditOrder[a.Class] - auditOrder[b.Class] })
	}
	var shown []report.Evidence
	for _, item := range items[:min(len(items), limit)] {
		shown = append(shown, report.Fact("audit", report.Say("%s: %s", DescribeItem(item), class(item))))
	}
	return append(shown, report.Fact("more", phrase.When(len(items) > limit, report.Say("... (%s in all)", report.Number(len(items))))))
}

var auditOrder = map[audit.Class]int{audit.Hardcoded: -2, audit.EnvReference: -1}

// DescribeItem names a value of a launch.
func DescribeItem(item audit.Item) report.Message {
	places := map[audit.Place]report.Message{
		audit.InVariable: report.Say("variable"), audit.InHeader: report.Say("header"), audit.InArgument: report.Say("argument"),
		audit.InURL: report.Say("URL part"), audit.InField: report.Say("field"),
	}
	if item.Place == audit.InURL && item.Name == "url" {
		return report.Say("URL")
	}
	return report.Say("%s %s", places[item.Place], report.Name(item.Name))
}

func class(item audit.Item) report.Message {
	switch item.Class {
	case audit.EnvReference:
		var variables []string
		for _, ref := range item.References {
			if ref.Variable != "" && ref.Variable != item.Name && !ref.Prompted {
				variables = append(variables, ref.Variable)
			}
		}
		return report.Join(" to ", report.Say("uses env reference"), report.List[report.Name](variables))
	case audit.FileReference:
		return report.Say("file reference")
	case audit.Placeholder:
		return report.Say("placeholder")
	case audit.Hardcoded:
		return report.Say("hardcoded (length %s)", report.Number(item.Length))
	}
	return report.Say("plain setting")
}
