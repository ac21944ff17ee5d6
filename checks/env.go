package checks

import (
	"cmp"
	"regexp"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/envfile"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/host"
	"selfcheck/redact"
	"selfcheck/report"
)

var envCheck = &Check{
	Name:    "env",
	Summary: "variables are set, unset or pinned",
	Symptom: "a release must not ship an override",
	Doc: `A release gate on the variables of a process, of an env file, or of selfcheck's
own environment. It prints states, never values.`,
	Flags: slices.Concat([]Flag{
		{Name: "expect-unset", Arg: "NAME", Usage: "it is absent or empty", Repeats: true, InProfile: true},
		{Name: "expect-set", Arg: "NAME", Usage: "it has a value", Repeats: true, InProfile: true},
		{Name: "expect-pinned", Arg: "NAME", Usage: "it names an image with an @sha256: digest", Repeats: true, InProfile: true},
		{Name: "env-file", Arg: "FILE", Usage: "check this file"},
	}, processFlags),
	Examples: []string{
		"selfcheck env --expect-unset PYTHONPATH --expect-set HOME",
		"selfcheck env --env-file prod.env --expect-pinned RUNTIME_IMAGE",
		"selfcheck env --pid 4242 --expect-unset SKILL_SOURCE",
	},
	run: runEnv,
}

// A gate is the state that is wanted of one variable.
type gate struct {
	name   string
	wanted gather.VariableState
}

func runEnv(r *run) error {
	gates, err := r.gates()
	file, fileErr := r.existing("env-file")
	err = cmp.Or(err, fileErr, r.atMostOne("env-file", "pid", "port", "pidfile"))
	switch {
	case err != nil:
		return err
	case r.read.Files.IsDir(file):
		return usage(say(`--env-file: "%s" is a directory`, report.Dir(file)), say("name the file in it"))
	case file != "":
		r.Subject = report.Path(file)
		env, err := envfile.Read(r.read.Files, file)
		if err != nil {
			return halt(rules.Unreadable(say("The variables are not known"), err))
		}
		r.Secrets = append(r.Secrets, redact.SecretValues(env)...)
		r.checkGates(gates, env, true)
	case !r.selectsProcess():
		r.Show(evidence.EnvironmentSource(r.read.OwnEnvironment())...)
		r.checkGates(gates, r.Host.Env, false)
	default:
		names := slices.Concat(r.values("expect-unset"), r.values("expect-set"), r.values("expect-pinned"))
		return r.eachProcess(func(r *run, p *gather.Process) (followUp, error) {
			env := r.read.Environment(p, names...)
			if env.Err != nil {
				return followUp{}, halt(rules.Environment(p, env.Err))
			}
			r.Show(evidence.EnvironmentSource(env)...)
			r.checkGates(gates, env.Env, false)
			return followUp{}, nil
		})
	}
	return nil
}

func (r *run) checkGates(gates []gate, env host.Env, inFile bool) {
	held := 0
	for _, g := range gates {
		v := gather.StateOf(env, g.name, inFile)
		findings := rules.Gate(v, g.wanted)
		r.Flag(findings...)
		if findings == nil {
			held++
		}
		r.Show(fact("variable", say("%s is %s", report.Name(v.Name), report.Name(v.State))))
	}
	r.Observed = say("%s of %s expectations hold", report.Number(held), report.Number(len(gates)))
}

func (r *run) gates() ([]gate, error) {
	var gates []gate
	var expected []report.Value
	for _, kind := range []gate{{"unset", gather.Unset}, {"set", gather.Set}, {"pinned", gather.Pinned}} {
		flag := "expect-" + kind.name
		for _, name := range r.values(flag) {
			// What was typed is not shown, since "$NAME" puts the value there.
			if !regexp.MustCompile(`^[A-Za-z_][\w.]*$`).MatchString(name) {
				return nil, usage(say("--%s takes the name of one variable", report.Name(flag)), say("write the name alone, with no $ or =, and repeat the flag for each"))
			}
			if kind.wanted != gather.Unset && slices.Contains(r.values("expect-unset"), name) {
				return nil, usage(say("%s cannot be both unset and %s", report.Name(name), report.Name(kind.name)), say("leave one of them out"))
			}
			gates = append(gates, gate{name, kind.wanted})
		}
		if r.has(flag) {
			expected = append(expected, say("%s %s", report.List[report.Name](r.values(flag)), report.Name(kind.name)))
		}
	}
	r.Expected = report.Join("; ", expected...)
	if gates == nil {
		return nil, usage(say("env needs something to expect"), say("for example: selfcheck env --expect-unset PYTHONPATH"))
	}
	return gates, nil
}
