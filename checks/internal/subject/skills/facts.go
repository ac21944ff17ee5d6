package skills

import (
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
)

// A Bundle is a directory of skills.
type Bundle struct {
	Dir string
	// Err says why Dir cannot be listed.
	Err    error
	Skills []*Skill
	// Unlisted names the Python projects in it that have no SKILL.md.
	Unlisted []string
}

// A Skill is a directory that has a SKILL.md, or something that was meant to be one.
type Skill struct {
	checkout.Place
	// File is its SKILL.md, under the name that it really has.
	File string
	// Err says why File cannot be read.
	Err error
	// Blank reports that File has nothing in it.
	Blank bool
	// Project is nil for a skill without a pyproject.toml.
	Project *project.Python
	// Modules are the packages that Project ships.
	Modules []string
}

// Modules returns the packages of all the skills.
func (b *Bundle) Modules() []string {
	var modules []string
	for _, s := range b.Skills {
		modules = append(modules, s.Modules...)
	}
	return modules
}

// Owner returns the skill that has the ith of Modules.
func (b *Bundle) Owner(i int) *Skill {
	for _, s := range b.Skills {
		i -= len(s.Modules)
		if i < 0 {
			return s
		}
	}
	return nil
}
