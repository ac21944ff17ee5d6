package artifact

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

// JudgeOutput judges a build output by its age.
func JudgeOutput(o *Output) finding.List {
	if o.Err == nil && o.Dated == 0 {
		return catalogue.NothingToCompare.Unknown(report.Say("%s has no source file to date %s against.", report.Dir(o.Source),
			report.Path(o.File)),
			report.Say("check --source; a file counts if git tracks it, or if its ending is that of code"))
	}
	if len(o.Newer) == 0 {
		return finding.Unreadable(report.Say("%s cannot be dated against %s", report.Path(o.File), report.Dir(o.Source)), o.Err)
	}
	return JudgeStaleBuild(o.File, report.Time(o.Built), o.Newer, report.Say("rebuild it"))
}

// JudgeStaleBuild reports a file that was built before some of its sources changed, with next as the remedy.
func JudgeStaleBuild(file string, built report.Time, newer []string, next report.Message) finding.List {
	return catalogue.LikelyStaleBuild.Fail(report.Say("%s was built at %s, before the last change to %s.", report.Path(file), built,
		report.List[report.Path](newer)), next)
}

// JudgeTrees judges two directories that should be equal.
func JudgeTrees(c *Comparison) finding.List {
	findings := JudgeDifferences(c, report.Say("replace it with a new copy of %s", report.Dir(c.Source)))
	if len(findings) == 0 && c.Equal == 0 {
		return catalogue.NothingToCompare.Unknown(report.Say("Neither %s nor %s has a file to compare.", report.Dir(c.Copy),
			report.Dir(c.Source)), report.Say("check --copy and --source"))
	}
	return findings
}

// JudgeDifferences reports the files that differ, with next as the remedy, and then what could not be compared.
func JudgeDifferences(c *Comparison, next report.Message) finding.List {
	unread := report.Say("%s cannot be compared in full", report.Dir(c.Copy))
	findings := append(finding.Unreadable(unread, c.Err), finding.EachUnreadable(unread, c.Problems)...)
	listed := report.Join(" ",
		DescribeFiles(report.Say("Different"), c.Changed),
		DescribeFiles(report.Say("Only in the source"), c.OnlySource),
		DescribeFiles(report.Say("Only in the copy"), c.OnlyCopy))
	if listed.Empty() {
		return findings
	}
	what := report.Say("The copy in %s differs from %s. %s", report.Dir(c.Copy), report.Dir(c.Source), listed)
	return append(catalogue.StaleCopy.Fail(what, next), findings...)
}
