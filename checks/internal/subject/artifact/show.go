package artifact

import (
	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

// DescribeComparison counts what was compared.
func DescribeComparison(c *Comparison) report.Message {
	count := func(format report.Message, files []string) report.Message {
		return phrase.When(len(files) > 0, report.Say("%s %s", report.Number(len(files)), format))
	}
	return report.Join(", ", report.Say("%s equal", report.Number(c.Equal)), count(report.Say("different"), c.Changed),
		count(report.Say("only in the source"), c.OnlySource), count(report.Say("only in the copy"), c.OnlyCopy),
		phrase.When(c.Compiled > 0, report.Say("%s compiled and not compared", report.Number(c.Compiled))),
		phrase.When(len(c.Problems) > 0, report.Say("%s unreadable", report.Number(len(c.Problems)))))
}
