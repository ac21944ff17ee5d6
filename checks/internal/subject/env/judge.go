package env

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// JudgeGate judges a variable against the state that is wanted of it: Unset, Set or Pinned.
func JudgeGate(v Variable, wanted VariableState) finding.List {
	subject, blank := report.Name(v.Name), v.State == Unset || v.State == Empty
	where := report.Say("where that environment is defined, and start the process again")
	if v.InFile {
		where = report.Say("in that file")
	} else if v.Of != nil {
		where = process.DescribeWhereSet(v.Of, v.Manager)
	}
	switch {
	case v.Within != "":
		return catalogue.NothingToCompare.Unknown(
			report.Say("%s= stands on the line of %s, which some loaders take for an assignment.", subject, report.Name(v.Within)),
			report.Say("give each variable a line of its own"))
	case v.State == Referring, v.Composed && v.State == Set && wanted == Pinned:
		return catalogue.NothingToCompare.Unknown(
			report.Say("The file builds %s from other variables, so its value depends on who loads the file.", subject),
			report.Say("check the running process instead, with --pid or --name"))
	case wanted == Unset && !blank:
		return catalogue.VariableSet.Fail(report.Say("%s is set, and must not be.", subject), report.Say("remove it %s", where))
	case wanted != Unset && blank:
		return catalogue.VariableUnset.Fail(
			report.Join(" ", report.Say("%s is %s, and must be set.", subject, report.Name(v.State)),
				phrase.When(v.OtherCase != "", report.Say("There is %s, in another letter case.", report.Name(v.OtherCase)))),
			report.Say("set it %s", where))
	case wanted == Pinned && v.State != Pinned:
		return catalogue.ImageUnpinned.Fail(report.Say("%s does not end in a whole digest, so the image behind it can change.", subject),
			report.Say("append @sha256: and the image's 64 hex digits"))
	}
	return nil
}
