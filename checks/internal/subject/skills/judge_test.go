package skills

import (
	"io/fs"
	"strings"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/live"
	"selfcheck/checks/internal/subject/process"
)

func wantCodes(t *testing.T, title string, findings finding.List, want catalogue.Code) {
	t.Helper()
	var got []string
	for _, anomaly := range findings {
		got = append(got, anomaly.Code)
	}
	if strings.Join(got, ",") != string(want) {
		t.Errorf("%s: got %v, want %q", title, got, want)
	}
}

func TestJudgingABundle(t *testing.T) {
	const file = "/skills/pdf/SKILL.md"
	of := func(s Skill) Bundle { return Bundle{Skills: []*Skill{&s}} }
	for title, c := range map[string]struct {
		bundle Bundle
		want   catalogue.Code
	}{
		"a plain skill":       {of(Skill{File: file}), ""},
		"no directory":        {Bundle{Err: fs.ErrNotExist}, catalogue.SkillsMissing},
		"no skills":           {Bundle{}, catalogue.SkillsMissing},
		"a closed directory":  {Bundle{Err: fs.ErrPermission}, catalogue.PermissionDenied},
		"a closed skill":      {of(Skill{File: file, Err: fs.ErrPermission}), catalogue.PermissionDenied},
		"an unlisted project": {Bundle{Skills: []*Skill{{File: file}}, Unlisted: []string{"csv"}}, catalogue.SkillBroken},
		"a dangling link":     {of(Skill{File: file, Err: fs.ErrNotExist}), catalogue.SkillBroken},
		"lower case":          {of(Skill{File: "/skills/pdf/skill.md"}), catalogue.SkillBroken},
		"blank":               {of(Skill{File: file, Blank: true}), catalogue.SkillBroken},
		"a broken project":    {of(Skill{File: file, Project: &project.Python{Err: fs.ErrInvalid}}), catalogue.SkillBroken},
		"no package":          {of(Skill{File: file, Project: &project.Python{}}), catalogue.SkillBroken},
		"a package":           {of(Skill{File: file, Project: &project.Python{}, Modules: []string{"pdf"}}), ""},
		"only dependencies":   {of(Skill{File: file, Project: &project.Python{Virtual: true}}), ""},
	} {
		wantCodes(t, title, Judge(&c.bundle), c.want)
	}
}

func TestJudgingALoadedSkill(t *testing.T) {
	skill := &Skill{Place: checkout.Place{Path: "/skills/pdf", Real: "/skills/pdf"}}
	p := &procinfo.Process{PID: 7}
	run := &live.Running{Process: &process.Process{Process: p, Memory: &pymem.Snapshot{}}, Lineage: []*procinfo.Process{p}}
	for title, c := range map[string]struct {
		class, file string
		want        catalogue.Code
	}{
		"its own copy":  {"module", "/skills/pdf/pdf.py", ""},
		"another copy":  {"module", "/site/pdf.py", catalogue.UnexpectedOrigin},
		"a placeholder": {"NoneType", "/site/pdf.py", catalogue.PlaceholderModule},
	} {
		level := live.Level{Name: "pdf", Entry: pymem.Module{Type: c.class}, File: c.file}
		m := &live.LoadedModule{Name: "pdf", Running: run, InMemory: live.ImportState{Levels: []live.Level{level}}}
		wantCodes(t, title, JudgeLoadedSkill(skill, m, checkout.Place{Real: c.file}, nil), c.want)
	}
}

func TestASkillThatIsNotInstalled(t *testing.T) {
	in := &interpreter.Interpreter{Resolution: &python.Resolution{}, Isolated: true}
	im := &imports.Import{Module: "pdf", Interpreter: in, Absence: &imports.Absence{}, Levels: []*imports.Level{{Level: &python.Level{Name: "pdf"}}}}
	wantCodes(t, "missing", JudgeSkillImport(&Skill{}, im), catalogue.ModuleMissing)
}
