package checks

import (
	"cmp"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/rules"
	"selfcheck/report"
)

var editableCheck = &Check{
	Name:    "editable",
	Summary: "edits to the checkout take effect",
	Symptom: "my edit has no effect",
	Doc: `Checks that the install's record, its hook and the import of each top-level
package agree on one checkout: --expect, else the current one if it is this
project, else the recorded one. NAME is a distribution or an import name.`,
	Subject: "NAME",
	Covers:  coversDistribution,
	Flags:   slices.Concat([]Flag{{Name: "expect", Arg: "DIR", Usage: "the checkout it should be installed from", InProfile: true}}, launchFlags),
	Examples: []string{
		"selfcheck editable acme",
		"selfcheck editable acme --python .venv --expect ~/src/acme",
	},
	Infer: inferDistribution(false),
	run:   runEditable,
}

func runEditable(r *run) error {
	checkout, err := r.directory("expect")
	if err != nil {
		return err
	}
	d, err := r.distribution()
	if err != nil {
		return err
	}
	if checkout == "" && d.Current != nil {
		checkout = d.Current.Dir
	}
	checkout = cmp.Or(checkout, d.Dist.Source)
	r.Expected = say("an editable install")
	if checkout != "" {
		r.Expected = say("an editable install of %s", report.Dir(checkout))
	}
	if d.Dist.Kind != dist.Editable {
		r.Observed = say("a copy in %s", report.Dir(d.Dist.Site))
		return halt(rules.NotEditable(d, checkout))
	}

	e := r.read.Editable(d)
	r.Observed = evidence.Leads(e)
	r.Show(evidence.Editable(e)...)
	if err := r.stopAt(rules.Editable(e, r.read.Place(checkout))); err != nil {
		return err
	}
	r.Flag(rules.Declared(e)...)
	return nil
}

// distribution finds the install that the subject names, or halts.
func (r *run) distribution() (*gather.Distribution, error) {
	name := r.value(SubjectKey)
	if name == "." || strings.ContainsAny(name, `/\`) {
		return nil, usage(say(`"%s" is a path, not the name of a distribution or a module`, report.Dir(r.abs(SubjectKey, name))),
			say("run selfcheck in that directory with no name, or give the name as for pip install"))
	}
	if !pyname.IsDistribution(name) {
		return nil, usage(say(`"%s" is not the name of a distribution or a module`, report.Prose(name)),
			say("write it as for pip install, such as acme-runtime; leave it out inside the project"))
	}
	r.Subject = report.Module(name)
	launch, err := r.launch()
	if err != nil {
		return nil, err
	}
	d := r.read.Distribution(launch, name)
	r.Show(evidence.Distribution(d)...)
	findings := rules.Installed(d)
	if rules.Decisive(findings) {
		r.Expected, r.Observed = say("one readable install of %s", r.Subject), evidence.Installs(d)
	}
	return d, r.stopAt(findings)
}
