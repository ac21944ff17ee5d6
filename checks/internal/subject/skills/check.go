// Package skills is the subject of selfcheck skills: a bundle of skills, each of which must load from its own directory.
package skills

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/live"
	"selfcheck/checks/internal/subject/load"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// A Question is what skills was asked. All but Dir may be zero.
type Question struct {
	Dir string
	// Helper is a program that must be executable.
	Helper    string
	Processes process.Selection
	Python    interpreter.Selection
	// Load asks for a real import of the skills.
	Load bool
}

// Check answers a question about one bundle.
func Check(r *core.Readers, pack *core.Draft, q Question) error {
	bundle := Read(r, q.Dir)
	pack.About(report.Dir(bundle.Dir))
	pack.Expect(report.Say("skills that load from their own directories"))
	pack.Observe(report.Say("skills found: %s", report.Number(len(bundle.Skills))))
	pack.Show(Show(bundle)...)
	pack.Flag(Judge(bundle)...)
	if q.Helper != "" {
		helper := command.Read(r, r.Shell(), q.Helper)
		pack.Show(report.Fact("helper", report.Path(helper.Name)))
		pack.Flag(command.Judge(helper, report.Say("PATH"))...)
	}

	switch modules := bundle.Modules(); {
	case q.Processes.Any():
		return process.Each(r, pack, q.Processes, func(r *core.Readers, pack *core.Draft, p *process.Process) (process.FollowUp, error) {
			return process.FollowUp{}, checkProcess(r, pack, q, p, bundle)
		})
	case len(modules) > 0 || q.Python.PythonTyped:
		launch, err := interpreter.Select(r, q.Python)
		if err != nil {
			return err
		}
		in, all := imports.ReadAll(r, launch, modules...)
		pack.Show(interpreter.Show(in)...)
		if in.Err != nil {
			return core.Halt(interpreter.Judge(in))
		}
		for i, im := range all {
			pack.Show(showImport(im))
			pack.Flag(JudgeSkillImport(bundle.Owner(i), im)...)
		}
		if q.Load {
			load.CheckModules(r, pack, in, modules...)
		} else if len(modules) > 0 {
			load.Offer(pack)
		}
	}
	return nil
}

func checkProcess(r *core.Readers, pack *core.Draft, q Question, p *process.Process, bundle *Bundle) error {
	modules := bundle.Modules()
	if len(modules) == 0 {
		return nil
	}
	process.ReadMemory(r, p, pymem.Query{Modules: modules})
	launch, noLaunch, err := process.Relaunch(r, p, q.Python)
	if err != nil {
		return err
	}
	pack.Show(live.ShowMemory(p)...)
	for i, m := range live.ReadModules(r, live.ReadRunning(r, p), launch, noLaunch == nil, modules...) {
		var at checkout.Place
		if file := m.Holding().File; file != "" {
			at = checkout.ReadPlace(r, file)
		}
		pack.Show(showLoaded(m))
		pack.Flag(JudgeLoadedSkill(bundle.Owner(i), m, at, noLaunch)...)
	}
	return nil
}
