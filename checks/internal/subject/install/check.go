// Package install is the subject of selfcheck editable and fresh: how an installed distribution stands to its source.
package install

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/report"
)

// A Target is the install that a check is about.
type Target struct {
	// Name is a distribution or an import name.
	Name string
	// Python says which interpreter it is installed for.
	Python interpreter.Selection
}

// find looks for the install that a target names.
func find(r *core.Readers, target Target) (*Distribution, error) {
	launch, err := interpreter.Select(r, target.Python)
	if err != nil {
		return nil, err
	}
	return ReadDistribution(r, launch, target.Name), nil
}

// checkInstalled returns a core.Halt unless there is one readable install.
func checkInstalled(pack *core.Draft, d *Distribution) error {
	pack.Show(ShowDistribution(d)...)
	pack.Flag(interpreter.JudgeShell(d.Interpreter)...)
	findings := JudgeInstalled(d)
	if finding.Decisive(findings) {
		pack.Expect(describeOneInstall(d.Name))
		pack.Observe(DescribeInstalls(d))
	}
	return pack.StopAt(findings)
}

// checkApplication stands in for either check where the project is no package. It
// runs from its checkout, so only what it requires can be out of date.
func checkApplication(r *core.Readers, pack *core.Draft, d *Distribution) {
	pack.Expect(report.Say("no installed copy of %s", report.Dir(d.Local.Dir)))
	pack.Observe(report.Say("no package, so it runs from its checkout"))
	pack.Show(ShowDistribution(d)...)
	requirements.CheckProject(r, pack, d.Interpreter, d.Local)
	if modules := d.Local.Main(); len(modules) > 0 {
		pack.LeaveUnchecked(showUncheckedApplication(modules[0]))
	}
}

// CheckEditable checks that edits to a checkout take effect. expected may be empty.
func CheckEditable(r *core.Readers, pack *core.Draft, target Target, expected string) error {
	d, err := find(r, target)
	if err != nil {
		return err
	}
	if d.isApplication() && expected != "" && !r.Files.Same(expected, d.Local.Dir) {
		return core.Halt(judgeApplicationElsewhere(d, expected))
	}
	return checkEditable(r, pack, d, expected)
}

func checkEditable(r *core.Readers, pack *core.Draft, d *Distribution, expected string) error {
	if d.isApplication() {
		checkApplication(r, pack, d)
		return nil
	}
	if err := checkInstalled(pack, d); err != nil {
		return err
	}
	if expected == "" && d.Dist.Kind == dist.Editable {
		pack.Flag(judgeMoved(d, report.Say("name its directory with --expect DIR"))...)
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
	if err := pack.StopAt(JudgeDeclared(e)); err != nil {
		return err
	}
	checkEditableNeeds(r, pack, e)
	return nil
}

// checkEditableNeeds looks past the packages of a sound editable install, at what they pull in.
func checkEditableNeeds(r *core.Readers, pack *core.Draft, e *Editable) {
	var packages []*imports.Import
	for _, p := range e.Imports {
		packages = append(packages, p.Import)
	}
	requirements.CheckEditable(r, pack, e.Install.Interpreter, e.Install.Dist, packages)
	pack.Flag(JudgeEntries(e.Install, ReadUnfoundEntries(r, e.Install))...)
}
