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

// DescribeFiles lists files after a label, and is empty when there are none.
func DescribeFiles(label report.Message, files []string) report.Message {
	return phrase.When(len(files) > 0, report.Say("%s: %s.", label, report.List[report.Name](files)))
}

func describeOutput(o *Output) report.Message {
	return report.Say("built at %s; source files that are newer: %s", report.Time(o.Built), report.Number(len(o.Newer)))
}

func showBuilt(built, source string) []report.Evidence {
	return []report.Evidence{report.Fact("built", report.Path(built)), report.Fact("source", report.Dir(source))}
}

func showCopy(copied, source string) []report.Evidence {
	return []report.Evidence{report.Fact("copy", report.Dir(copied)), report.Fact("source", report.Dir(source))}
}

func describeBuiltAfter(source string) report.Message {
	return report.Say("built after the last change in %s", report.Dir(source))
}

// DescribeContentOf is what is expected of a copy of source.
func DescribeContentOf(source string) report.Message {
	return report.Say("the content of %s", report.Dir(source))
}
