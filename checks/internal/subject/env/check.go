// Package env is the subject of selfcheck env: the states of variables, and never their values.
package env

import (
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/envfile"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/redact"
	"selfcheck/report"
)

// A Question is what env was asked. With no file and no process, it is about selfcheck's own environment.
type Question struct {
	// These are the names that should be in each state.
	Unset, Set, Pinned []string
	File               string
	Processes          process.Selection
}

// A gate is the state that is wanted of some variables.
type gate struct {
	names  []string
	wanted VariableState
	label  report.Name
}

func (q Question) gates() []gate {
	return []gate{{q.Unset, Unset, "unset"}, {q.Set, Set, "set"}, {q.Pinned, Pinned, "pinned"}}
}

// Check answers a question about one environment.
func Check(r *core.Readers, pack *core.Draft, q Question) error {
	var expected []report.Value
	for _, g := range q.gates() {
		expected = append(expected, phrase.When(len(g.names) > 0, report.Say("%s %s", report.List[report.Name](g.names), g.label)))
	}
	pack.Expect(report.Join("; ", expected...))
	switch {
	case q.File != "":
		pack.About(report.Path(q.File))
		variables, err := envfile.Read(r.Files, q.File)
		if err != nil {
			return core.Halt(finding.Unreadable(report.Say("The variables are not known"), err))
		}
		r.Hide(redact.SecretValues(variables)...)
		q.checkGates(pack, process.Environment{Env: variables})
	case q.Processes.Any():
		return process.Each(r, pack, q.Processes, q.examine)
	default:
		pack.Show(process.ShowEnvironmentSource(process.ReadOwnEnvironment(r))...)
		q.checkGates(pack, process.ReadOwnEnvironment(r))
	}
	return nil
}

func (q Question) examine(r *core.Readers, pack *core.Draft, p *process.Process) (process.FollowUp, error) {
	environment := process.ReadEnvironment(r, p, slices.Concat(q.Unset, q.Set, q.Pinned)...)
	if environment.Err != nil {
		return process.FollowUp{}, core.Halt(process.JudgeEnvironment(p, environment.Err))
	}
	environment.Manager = process.ReadManager(r, environment)
	pack.Show(process.ShowEnvironmentSource(environment)...)
	q.checkGates(pack, environment)
	return process.FollowUp{}, nil
}

func (q Question) checkGates(pack *core.Draft, environment process.Environment) {
	var held, all int
	for _, g := range q.gates() {
		for _, name := range g.names {
			v := StateOf(environment.Env, name, q.File != "")
			v.Of, v.Manager = environment.Of, environment.Manager
			findings := JudgeGate(v, g.wanted)
			all++
			if findings == nil {
				held++
			}
			pack.Flag(findings...)
			pack.Show(report.Fact("variable", report.Say("%s is %s", report.Name(v.Name), report.Name(v.State))))
		}
	}
	pack.Observe(report.Say("%s of %s expectations hold", report.Number(held), report.Number(all)))
}
