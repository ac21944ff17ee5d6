// Package artifact is the subject of what is made from a source tree: a copy,
// which is compared by content, and a build output, which is dated.
package artifact

import (
	"selfcheck/checks/internal/core"
	"selfcheck/report"
)

// CheckBuilt checks that no source file is newer than a build output.
func CheckBuilt(r *core.Readers, pack *core.Draft, built, source string) {
	pack.About(report.Path(built))
	pack.Expect(report.Say("built after the last change in %s", report.Dir(source)))
	pack.Show(report.Fact("built", report.Path(built)), report.Fact("source", report.Dir(source)))
	output := ReadOutput(r, built, source)
	pack.Observe(report.Say("built at %s; source files that are newer: %s", report.Time(output.Built), report.Number(len(output.Newer))))
	pack.Flag(JudgeOutput(output)...)
}

// CheckCopy checks that two trees have the same content.
func CheckCopy(r *core.Readers, pack *core.Draft, copied, source string) {
	pack.About(report.Dir(copied))
	pack.Expect(report.Say("the content of %s", report.Dir(source)))
	pack.Show(report.Fact("copy", report.Dir(copied)), report.Fact("source", report.Dir(source)))
	comparison := ReadTrees(r, source, copied)
	pack.Observe(DescribeComparison(comparison))
	pack.Flag(JudgeTrees(comparison)...)
}
