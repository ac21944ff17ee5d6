package command

import (
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// describeStated is the file and the version that were asked for, if any.
func describeStated(q Question) report.Message {
	return report.Join(", ", report.Path(q.Expect), report.Version(q.ExpectVersion))
}

// describeExpectedCommand is what is expected of a command that has no source.
func describeExpectedCommand(q Question) report.Message {
	if q.Expect == "" && q.ExpectVersion == "" {
		return report.Say("a command that runs")
	}
	return describeStated(q)
}

func describeExpectedBuild(q Question, source string, b *Build) report.Message {
	return report.Join(", ", describeStated(q), report.Say("a current build of %s", checkout.Describe(source, b.Git)))
}

func describeSearched(q Question) report.Message {
	if q.SearchPath != "" {
		return report.Say("the PATH of --search-path")
	}
	return report.Say("PATH")
}

func describeNothingRuns() report.Message { return report.Say("nothing that runs") }

func describeRunning(c *Command, v Version) report.Message {
	return report.Join(", ", DescribeResolved(c), report.Version(v.Token))
}
