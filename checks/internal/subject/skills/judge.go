package skills

import (
	"errors"
	"io/fs"
	"path/filepath"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/live"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// Judge fails closed: what is not a readable skill is not a pass.
func Judge(b *Bundle) finding.List {
	next := report.Say("bundle each skill as NAME/SKILL.md in it, or correct the path")
	switch {
	case errors.Is(b.Err, fs.ErrPermission):
		return finding.Unreadable(report.Say("The skills cannot be listed"), b.Err)
	case files.Absent(b.Err):
		return catalogue.SkillsMissing.Fail(report.Say("There is no directory %s.", report.Dir(b.Dir)), next)
	case len(b.Skills) == 0:
		return catalogue.SkillsMissing.Fail(report.Say("%s has no */SKILL.md in it.", report.Dir(b.Dir)), next)
	}
	var findings finding.List
	if len(b.Unlisted) > 0 {
		findings = catalogue.SkillBroken.Warn(
			report.Say("No loader will list %s, which has a pyproject.toml and no SKILL.md.", report.List[report.Name](b.Unlisted)),
			report.Say("if it is a skill, bundle it again"))
	}
	for _, s := range b.Skills {
		subject := report.Name(filepath.Base(s.Path))
		switch {
		case errors.Is(s.Err, fs.ErrPermission):
			findings = append(findings, finding.Unreadable(report.Say("The skill %s cannot be examined", subject), s.Err)...)
		case s.Err != nil:
			findings = append(findings, catalogue.SkillBroken.Fail(
				report.Say("The skill %s cannot be loaded: %s.", subject, phrase.Fault(s.Err)),
				report.Say("bundle it again, as plain readable files"))...)
		case filepath.Base(s.File) != "SKILL.md":
			findings = append(findings, catalogue.SkillBroken.Fail(
				report.Say("The skill %s has %s, and loaders look for SKILL.md.", subject, report.Name(filepath.Base(s.File))),
				report.Say("rename it"))...)
		case s.Blank:
			findings = append(findings, catalogue.SkillBroken.Fail(
				report.Say("%s is empty.", report.Path(s.File)), report.Say("bundle the skill again"))...)
		case s.Project != nil && s.Project.Err != nil:
			findings = append(findings, catalogue.SkillBroken.Fail(
				report.Say("The skill %s cannot be installed: %s.", subject, phrase.Fault(s.Project.Err)),
				report.Say("correct that file"))...)
		case s.Project != nil && len(s.Modules) == 0 && !s.Project.Virtual:
			findings = append(findings, catalogue.SkillBroken.Fail(
				report.Say("The skill %s has a pyproject.toml, and no package.", subject),
				report.Say("bundle its package, in src/ or beside that file"))...)
		}
	}
	return findings
}

// JudgeSkillImport judges whether a new interpreter loads a skill from its own directory.
func JudgeSkillImport(s *Skill, im *imports.Import) finding.List {
	findings := imports.Judge(im, &s.Place)
	for i, anomaly := range findings {
		if anomaly.Code == string(catalogue.ModuleMissing) {
			findings[i].Hint = installer.InstallEditable(im.Interpreter, nil, s.Path)
		}
	}
	return findings
}

// JudgeLoadedSkill judges whether a process loads a skill from its own directory. at is where the file that it holds lies.
func JudgeLoadedSkill(s *Skill, m *live.LoadedModule, at checkout.Place, noLaunch finding.List) finding.List {
	run, held := m.Running, m.Holding()
	switch {
	case held.PlaceholderType != "" || run.Elsewhere:
	case held.File != "" && held.OtherFile == "" && !s.Holds(at):
		return catalogue.UnexpectedOrigin.Fail(
			report.Say("Process %s has %s from %s, not from %s.",
				report.PID(run.Process.PID), report.Module(m.Name), report.Path(held.File), report.Dir(s.Path)),
			report.Say("install the skill from its own directory, and %s", live.Restart(run, run.Master())))
	case m.Fresh != nil && m.Fresh.Err == nil && !held.ByApplication:
		return finding.CauseOr(JudgeSkillImport(s, m.Fresh), live.JudgeModule(m, noLaunch))
	}
	return live.JudgeModule(m, noLaunch)
}
