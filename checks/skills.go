package checks

import (
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/rules"
	"selfcheck/report"
)

var skillsCheck = &Check{
	Name:    "skills",
	Summary: "bundled skills are present and loadable",
	Symptom: "a skill is listed, and does not load",
	Doc: `Fails unless DIR has at least one */SKILL.md. Each skill with a pyproject.toml
must import from its own directory, in the chosen interpreter or the selected
process.`,
	Subject: "DIR",
	Flags:   slices.Concat([]Flag{{Name: "helper", Arg: "PATH", Usage: "a program that must be executable; it is not run"}}, processFlags, launchFlags),
	Examples: []string{
		"selfcheck skills ./skills --python .venv",
		"selfcheck skills /opt/acme/skills --helper /opt/acme/bin/prepare --pid 4242",
	},
	run: runSkills,
}

func runSkills(r *run) error {
	bundle := r.read.Bundle(r.abs(SubjectKey, r.value(SubjectKey)))
	r.Subject, r.Expected = report.Dir(bundle.Dir), say("skills that load from their own directories")
	r.Observed = say("skills found: %s", report.Number(len(bundle.Skills)))
	r.Show(evidence.Bundle(bundle)...)
	r.Flag(rules.Bundle(bundle)...)
	if r.has("helper") {
		helper := r.read.Command(r.read.Shell(), r.abs("helper", r.value("helper")))
		r.Show(fact("helper", report.Path(helper.Name)))
		r.Flag(rules.Command(helper, say("PATH"))...)
	}

	switch modules := bundle.Modules(); {
	case r.selectsProcess():
		return r.eachProcess(func(r *run, p *gather.Process) (followUp, error) { return followUp{}, r.skillsIn(p, bundle) })
	case len(modules) > 0 || r.typed("python"):
		launch, err := r.launch()
		if err != nil {
			return err
		}
		in, imports := r.read.Imports(launch, modules...)
		r.Show(evidence.Interpreter(in)...)
		if in.Err != nil {
			return halt(rules.Interpreter(in))
		}
		for i, im := range imports {
			r.Show(fact("imports", say("%s: %s", report.Module(im.Module), evidence.Loaded(im))))
			r.Flag(rules.SkillImport(bundle.Owner(i), im)...)
		}
	}
	return nil
}

func (r *run) skillsIn(p *gather.Process, bundle *gather.Bundle) error {
	modules := bundle.Modules()
	if len(modules) == 0 {
		return nil
	}
	r.read.ReadMemory(p, pymem.Query{Modules: modules})
	launch, noLaunch, err := r.launchOrWhy(p)
	if err != nil {
		return err
	}
	r.Show(evidence.Memory(p)...)
	for i, held := range r.read.Held(r.read.Running(p), launch, noLaunch == nil, modules...) {
		r.Show(fact("live", say("%s: %s", report.Module(held.Module), evidence.Live(held))))
		r.Flag(rules.SkillHeld(bundle.Owner(i), held, noLaunch)...)
	}
	return nil
}
