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
	pack.Expect(describeBuiltAfter(source))
	pack.Show(showBuilt(built, source)...)
	output := ReadOutput(r, built, source)
	pack.Observe(describeOutput(output))
	pack.Flag(JudgeOutput(output)...)
}

// CheckCopy checks that two trees have the same content.
func CheckCopy(r *core.Readers, pack *core.Draft, copied, source string) {
	pack.About(report.Dir(copied))
	pack.Expect(DescribeContentOf(source))
	pack.Show(showCopy(copied, source)...)
	comparison := ReadTrees(r, source, copied)
	pack.Observe(DescribeComparison(comparison))
	pack.Flag(JudgeTrees(comparison)...)
}
