// Package pythonpath is the subject of selfcheck pythonpath: what an inherited search path does to a process.
package pythonpath

import (
	"errors"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// A Question is what pythonpath was asked. With no process, it is about selfcheck's own environment.
type Question struct {
	// Module, if set, is the only one that must not be affected.
	Module string
	// Allowed are the entries that are meant to be there.
	Allowed   []string
	Processes process.Selection
	Python    interpreter.Selection
	// LaunchTyped reports that the command line said how Python starts, which is checked even with no PYTHONPATH.
	LaunchTyped bool
}

// Check answers a question about one environment.
func Check(r *core.Readers, pack *core.Draft, q Question) error {
	pack.Expect(report.Say("no PYTHONPATH"))
	if q.Module != "" {
		pack.Expect(report.Say("%s loads as it does without PYTHONPATH", report.Module(q.Module)))
	} else if len(q.Allowed) > 0 {
		pack.Expect(report.Say("only allowed entries in PYTHONPATH"))
	}
	if !q.Processes.Any() {
		return q.checkEnvironment(r, pack, process.ReadOwnEnvironment(r))
	}
	return process.Each(r, pack, q.Processes, func(r *core.Readers, pack *core.Draft, p *process.Process) (process.FollowUp, error) {
		env := process.ReadEnvironment(r, p, loaderNames()...)
		if env.Err != nil {
			return process.FollowUp{}, core.Halt(process.JudgeEnvironment(p, env.Err))
		}
		env.Manager = process.ReadManager(r, env)
		return process.FollowUp{}, q.checkEnvironment(r, pack, env)
	})
}

func (q Question) checkEnvironment(r *core.Readers, pack *core.Draft, env process.Environment) error {
	pack.Observe(report.Say("PYTHONPATH is not set"))
	pack.Show(process.ShowEnvironment(env)...)
	if env.Env["PYTHONPATH"] != "" || q.LaunchTyped {
		l, noInterpreter, err := q.launchIn(r, env)
		if err != nil {
			return err
		}
		if l.Kernel {
			env.Env = l.Env
		}
		q.checkPythonPath(r, pack, env, l, noInterpreter)
	}
	loaders := ReadLoaders(r, env, q.Allowed)
	pack.Show(ShowLoaders(loaders)...)
	pack.Flag(JudgeLoaders(env, loaders)...)
	return nil
}

func (q Question) checkPythonPath(r *core.Readers, pack *core.Draft, env process.Environment, l python.Launch, noInterpreter finding.List) {
	if env.Env["PYTHONPATH"] == "" {
		return
	}
	pollution := Read(r, env, l, noInterpreter == nil, q.Allowed, q.Module)
	pack.Observe(report.Say("PYTHONPATH is %s", report.List[report.Dir](pollution.Dirs(false))))
	pack.Show(Show(pollution)...)
	pack.Flag(Judge(pollution, noInterpreter)...)
}

// launchIn allows for there being no interpreter, since the entries can still be listed and judged.
func (q Question) launchIn(r *core.Readers, env process.Environment) (l python.Launch, noInterpreter finding.List, err error) {
	if env.Of != nil {
		return process.Relaunch(r, env.Of, q.Python)
	}
	l, err = interpreter.Select(r, q.Python)
	// A kernel that cannot be made out may set a PYTHONPATH of its own.
	kernelUnknown := q.Python.Kernel != "" && !l.Kernel
	if findings, halted := errors.AsType[core.Halt](err); halted && !kernelUnknown {
		return l, findings, nil
	}
	return l, nil, err
}
