package checks

import (
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/report"
)

var editableCheck = &Check{
	Name:    "editable",
	Summary: "edits to the checkout take effect",
	Symptom: "my edit has no effect",
	Doc: `Checks that the install's record, its hook and the import of each top-level
package agree on one checkout: --expect, else the current one if it is this
project, else the recorded one. NAME is a distribution or an import name. With
no NAME, at the root of a uv workspace, it checks each member.`,
	Subject: "NAME",
	Covers:  coversDistribution,
	Flags:   declare(flagSet{editableExpectFlag}, interpreterFlags),
	Examples: []string{
		"selfcheck editable acme",
		"selfcheck editable acme --python .venv --expect ~/src/acme",
	},
	Infer: inferDistribution(false),
	run:   runEditable,
}

var editableExpectFlag = pathFlag{Name: "expect", Arg: "DIR", Usage: "the checkout it should be installed from", InProfile: true}

func runEditable(r *core.Readers, pack *core.Draft, s settings) error {
	expected, err := s.directory(editableExpectFlag)
	if err != nil {
		return err
	}
	target, err := s.distribution(pack)
	if err != nil {
		return err
	}
	if workspace := s.workspace(r); workspace != nil {
		return install.CheckEditableWorkspace(r, pack, workspace, target.Python, expected)
	}
	return install.CheckEditable(r, pack, target, expected)
}

// distribution reads which install is meant, and makes it the subject of the pack.
func (s settings) distribution(pack *core.Draft) (install.Target, error) {
	name := s.text(subject)
	if name == "." || strings.ContainsAny(name, `/\`) {
		return install.Target{}, core.Usage(report.Say(`"%s" is a path, not the name of a distribution or a module`,
			report.Dir(s.path(subjectPath))),
			report.Say("run selfcheck in that directory with no name, or give the name as for pip install"))
	}
	if !pyname.IsDistribution(name) {
		return install.Target{}, core.Usage(report.Say(`"%s" is not the name of a distribution or a module`, report.Prose(name)),
			report.Say("write it as for pip install, such as acme-runtime; leave it out inside the project"))
	}
	pack.About(report.Module(name))
	selection, err := s.interpreter()
	return install.Target{Name: name, Python: selection}, err
}
