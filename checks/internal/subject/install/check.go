// Package install is the subject of selfcheck editable and fresh: how an installed distribution stands to its source.
package install

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/interpreter"
)

// A Target is the install that a check is about.
type Target struct {
	// Name is a distribution or an import name.
	Name string
	// Python says which interpreter it is installed for.
	Python interpreter.Selection
}

// find returns the one readable install that a target names. With a core.Halt, it returns what it found instead, or nil.
func find(r *core.Readers, pack *core.Draft, target Target) (*Distribution, error) {
	launch, err := interpreter.Select(r, target.Python)
	if err != nil {
		return nil, err
	}
	d := ReadDistribution(r, launch, target.Name)
	pack.Show(ShowDistribution(d)...)
	findings := JudgeInstalled(d)
	if finding.Decisive(findings) {
		pack.Expect(describeOneInstall(target.Name))
		pack.Observe(DescribeInstalls(d))
	}
	return d, pack.StopAt(findings)
}

// CheckEditable checks that edits to a checkout take effect. expected may be empty.
func CheckEditable(r *core.Readers, pack *core.Draft, target Target, expected string) error {
	d, err := find(r, pack, target)
	if err != nil {
		return err
	}
	expected = expectedCheckout(expected, d)
	pack.Expect(describeEditableOf(expected))
	if d.Dist.Kind != dist.Editable {
		pack.Observe(describeCopy(d.Dist))
		return core.Halt(JudgeNotEditable(d, expected))
	}

	e := ReadEditable(r, d)
	pack.Observe(DescribeLeads(e))
	pack.Show(ShowEditable(e)...)
	if err := pack.StopAt(JudgeEditable(e, checkout.ReadPlace(r, expected))); err != nil {
		return err
	}
	pack.Flag(JudgeDeclared(e)...)
	return nil
}
