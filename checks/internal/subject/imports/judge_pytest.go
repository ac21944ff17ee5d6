package imports

import (
	"path/filepath"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// judgeUnderTests amends the findings about a module by what its tests do. tests and dissent may be nil.
func judgeUnderTests(found finding.List, im *Import, tests *interpreter.Tests, dissent *Dissent) finding.List {
	if edit := interpreter.JudgePathEdit(tests); edit != nil && im.Err == nil {
		return edit // it voids what was found without it
	}
	if dissent == nil {
		return found
	}
	dir := report.Dir(filepath.Dir(dissent.Test))
	there := report.Say("do not find %s", report.Module(im.Module))
	if dissent.Loads != nil {
		there = report.Say("load %s from %s, through %s", report.Module(im.Module), DescribeWhere(dissent.Loads), DescribeRoute(dissent.Loads))
	}
	return append(found, catalogue.TestsDisagree.Warn(
		report.Say("This is the answer for %s. Run alone, the tests in %s %s.", report.Path(tests.At), dir, there),
		report.Say("name the tests that you run in --via, or make one copy reach all of them"))...)
}
