package checks

import (
	"errors"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/rules"
	"selfcheck/report"
)

var pythonpathCheck = &Check{
	Name:    "pythonpath",
	Summary: "a process is not polluted by PYTHONPATH",
	Symptom: "it works in my shell, not in the daemon",
	Doc: `Reads PYTHONPATH of a process, or of selfcheck's own environment, and fails
unless every entry is allowed. With --module it fails only when that module
resolves differently with and without it.`,
	Flags: slices.Concat(processFlags, []Flag{
		{Name: "module", Arg: "MODULE", Usage: "fail only if this module is affected", InProfile: true},
		{Name: "allow", Arg: "DIR", Usage: "an entry that is meant to be there", Repeats: true, InProfile: true},
	}, launchFlags),
	Examples: []string{
		"selfcheck pythonpath",
		"selfcheck pythonpath --pid 4242 --module acme",
		"selfcheck pythonpath --pidfile acme.pid --allow /opt/acme/plugins",
	},
	run: runPythonPath,
}

func runPythonPath(r *run) error {
	module, err := r.module("module")
	if err != nil {
		return err
	}
	r.Expected = say("no PYTHONPATH")
	if module != "" {
		r.Expected = say("%s loads as it does without PYTHONPATH", report.Module(module))
	} else if r.has("allow") {
		r.Expected = say("only allowed entries in PYTHONPATH")
	}
	if !r.selectsProcess() {
		return r.checkPythonPath(r.read.OwnEnvironment(), module, r.launch)
	}
	return r.eachProcess(func(r *run, p *gather.Process) (followUp, error) {
		env := r.read.Environment(p)
		if env.Err != nil {
			return followUp{}, halt(rules.Environment(p, env.Err))
		}
		return followUp{}, r.checkPythonPath(env, module, func() (python.Launch, error) { return r.launchOf(p) })
	})
}

func (r *run) checkPythonPath(env gather.Environment, module string, launch func() (python.Launch, error)) error {
	r.Observed = say("PYTHONPATH is not set")
	r.Show(evidence.Environment(env)...)
	if env.Env["PYTHONPATH"] == "" && !slices.ContainsFunc(launchFlags, func(f Flag) bool { return r.typed(f.Name) }) {
		return nil
	}
	// Without an interpreter, the entries can still be listed and judged.
	l, err := launch()
	noInterpreter, halted := errors.AsType[halt](err)
	// A kernel that cannot be made out may set a PYTHONPATH of its own.
	if err != nil && (!halted || r.has("jupyter-kernel") && !l.Kernel) {
		return err
	}
	if l.Kernel {
		env.Env = l.Env
	}
	if env.Env["PYTHONPATH"] == "" {
		return nil
	}
	var allowed []string
	for _, dir := range r.values("allow") {
		allowed = append(allowed, r.abs("allow", dir))
	}

	pollution := r.read.Pollution(env, l, !halted, allowed, module)
	r.Observed = say("PYTHONPATH is %s", report.List[report.Dir](pollution.Dirs(false)))
	r.Show(evidence.Pollution(pollution)...)
	r.Flag(rules.Pollution(pollution, noInterpreter)...)
	return nil
}
