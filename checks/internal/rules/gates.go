package rules

import (
	"errors"
	"io/fs"
	"path/filepath"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// Gate judges a variable against the state that is wanted of it: Unset, Set or Pinned.
func Gate(v gather.Variable, wanted gather.VariableState) Findings {
	subject, blank := name(v.Name), v.State == gather.Unset || v.State == gather.Empty
	where := say("where that environment is defined, and start the process again")
	if v.InFile {
		where = say("in that file")
	}
	switch {
	case v.Within != "":
		return nothingToCompare.unknown(
			say("%s= stands on the line of %s, which some loaders take for an assignment.", subject, name(v.Within)), say("give each variable a line of its own"))
	case v.State == gather.Referring, v.Composed && v.State == gather.Set && wanted == gather.Pinned:
		return nothingToCompare.unknown(say("The file builds %s from other variables, so its value depends on who loads the file.", subject), say("check the running process instead, with --pid"))
	case wanted == gather.Unset && !blank:
		return variableSet.fail(say("%s is set, and must not be.", subject), say("remove it %s", where))
	case wanted != gather.Unset && blank:
		return variableUnset.fail(
			join(" ", say("%s is %s, and must be set.", subject, name(v.State)), when(v.OtherCase != "", say("There is %s, in another letter case.", name(v.OtherCase)))),
			say("set it %s", where))
	case wanted == gather.Pinned && v.State != gather.Pinned:
		return imageUnpinned.fail(say("%s does not end in a whole digest, so the image behind it can change.", subject), say("append @sha256: and the image's 64 hex digits"))
	}
	return nil
}

// Bundle fails closed: what is not a readable skill is not a pass.
func Bundle(b *gather.Bundle) Findings {
	next := say("bundle each skill as NAME/SKILL.md in it, or correct the path")
	switch {
	case errors.Is(b.Err, fs.ErrPermission):
		return Unreadable(say("The skills cannot be listed"), b.Err)
	case files.Absent(b.Err):
		return skillsMissing.fail(say("There is no directory %s.", dir(b.Dir)), next)
	case len(b.Skills) == 0:
		return skillsMissing.fail(say("%s has no */SKILL.md in it.", dir(b.Dir)), next)
	}
	var findings Findings
	if len(b.Unlisted) > 0 {
		findings = skillBroken.warn(say("No loader will list %s, which has a pyproject.toml and no SKILL.md.", report.List[name](b.Unlisted)), say("if it is a skill, bundle it again"))
	}
	for _, s := range b.Skills {
		subject := name(filepath.Base(s.Path))
		switch {
		case errors.Is(s.Err, fs.ErrPermission):
			findings = append(findings, Unreadable(say("The skill %s cannot be examined", subject), s.Err)...)
		case s.Err != nil:
			findings = append(findings, skillBroken.fail(say("The skill %s cannot be loaded: %s.", subject, evidence.Fault(s.Err)), say("bundle it again, as plain readable files"))...)
		case filepath.Base(s.File) != "SKILL.md":
			findings = append(findings, skillBroken.fail(say("The skill %s has %s, and loaders look for SKILL.md.", subject, name(filepath.Base(s.File))), say("rename it"))...)
		case s.Blank:
			findings = append(findings, skillBroken.fail(say("%s is empty.", path(s.File)), say("bundle the skill again"))...)
		case s.Project != nil && s.Project.Err != nil:
			findings = append(findings, skillBroken.fail(say("The skill %s cannot be installed: %s.", subject, evidence.Fault(s.Project.Err)), say("correct that file"))...)
		case s.Project != nil && len(s.Modules) == 0 && !s.Project.Virtual:
			findings = append(findings, skillBroken.fail(say("The skill %s has a pyproject.toml, and no package.", subject), say("bundle its package, in src/ or beside that file"))...)
		}
	}
	return findings
}

// SkillImport judges whether a new interpreter loads a skill from its own directory.
func SkillImport(s *gather.Skill, im *gather.Import) Findings {
	findings := Import(im, &s.Place)
	for i, finding := range findings {
		if finding.Code == string(moduleMissing) {
			findings[i].Hint = installEditable(im.Interpreter, nil, s.Path)
		}
	}
	return findings
}

// SkillHeld judges whether a process loads a skill from its own directory.
func SkillHeld(s *gather.Skill, h *gather.Held, noLaunch Findings) Findings {
	switch {
	case h.Placeholder != "" || h.Elsewhere:
	case h.File != "" && h.Differs == "" && !s.Holds(h.At):
		return unexpectedOrigin.fail(
			say("Process %s has %s from %s, not from %s.", number(h.PID), module(h.Module), path(h.File), dir(s.Path)), say("install the skill from its own directory, and %s", restart(h.Running, h.Master())))
	case h.New != nil && h.New.Err == nil && !h.Own:
		return causeOr(SkillImport(s, h.New), Held(h, noLaunch))
	}
	return Held(h, noLaunch)
}
