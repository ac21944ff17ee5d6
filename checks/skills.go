package checks

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/skills"
)

var skillsCheck = &Check{
	Name:    "skills",
	Summary: "bundled skills are present and loadable",
	Symptom: "a skill is listed, and does not load",
	Doc: `Fails unless DIR has at least one */SKILL.md. Each skill with a pyproject.toml
must import from its own directory, in the chosen interpreter or the selected
process. With --load each is then really imported, in a confined child.`,
	Subject: "DIR",
	Flags:   declare(flagSet{helperFlag, loadFlag}, processFlags, interpreterFlags),
	Examples: []string{
		"selfcheck skills ./skills --python .venv",
		"selfcheck skills /opt/acme/skills --helper /opt/acme/bin/prepare --pid 4242",
	},
	run: runSkills,
}

var helperFlag = pathFlag{Name: "helper", Arg: "PATH", Usage: "a program that must be executable; it is not run"}

func runSkills(r *core.Readers, pack *core.Draft, s settings) error {
	processes, selection, err := s.processesOrInterpreter()
	if err == nil {
		err = s.rejectLoadWith(processes)
	}
	if err != nil {
		return err
	}
	return skills.Check(r, pack, skills.Question{Dir: s.path(subjectPath), Helper: s.path(helperFlag), Processes: processes,
		Python: selection, Load: s.typed(loadFlag)})
}
