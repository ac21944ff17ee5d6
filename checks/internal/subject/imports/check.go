// Package imports is the subject of selfcheck import: where a module loads from, and why from there.
package imports

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// A Question is what import was asked. The expectations may be empty.
type Question struct {
	Module string
	Python interpreter.Selection
	// Expect is the directory or file that the module should load from.
	Expect                      string
	ExpectVersion, ExpectCommit string
	// Anticipate, which may be nil, reads for a later check while the probe runs.
	Anticipate func(r *core.Readers, l python.Launch, module string)
}

// Check answers a question about one module, and returns what it found for the checks that look further.
func Check(r *core.Readers, pack *core.Draft, q Question) (*Import, error) {
	expected := checkout.ReadExpected(r, q.Expect)
	pack.Expect(report.Path(q.Expect))
	launch, tests, err := interpreter.SelectFor(r, q.Python, q.Module)
	if err != nil {
		return nil, err
	}
	if q.Anticipate != nil {
		r.WhileChildRuns(func() { q.Anticipate(r, launch, q.Module) })
	}
	im := Read(r, launch, q.Module)
	if expected == nil {
		pack.Expect(DescribeIntended(im))
	}
	pack.Observe(DescribeLoaded(im))
	pack.Show(interpreter.Show(im.Interpreter)...)
	pack.Show(showTests(tests)...)
	pack.Show(Show(im)...)
	pack.Flag(judgeUnderTests(Judge(im, expected), im, tests, readDissent(r, im, tests))...)
	pack.Flag(interpreter.JudgeShell(im.Interpreter)...)
	if im.Found == nil {
		return im, nil
	}
	if im.Unhashed {
		pack.LeaveUnchecked(describeUnhashed(im))
	}
	found := report.Say("%s in %s", report.Module(q.Module), DescribeWhere(im.Found))
	pack.Flag(checkout.JudgeVersion(found, im.ModuleVersion, q.ExpectVersion)...)
	if q.ExpectCommit != "" {
		pack.Flag(JudgeCommit(im, checkout.ReadRevision(r, im.repository(), q.ExpectCommit))...)
	}
	return im, nil
}
