package gather

import (
	"errors"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/internal/host"
)

// An Environment is the variables of a process, or of selfcheck itself.
type Environment struct {
	Env host.Env
	Err error
	// Of is nil for selfcheck's own.
	Of *Process
	// FromMemory reports whether os.environ stood in for a wiped block. Env then has only what was asked for.
	FromMemory bool
	Cwd        string
}

// OwnEnvironment returns selfcheck's own variables.
func (r *Reader) OwnEnvironment() Environment { return Environment{Env: r.host.Env, Cwd: r.host.Cwd} }

// Environment returns a process's variables: at least the named ones and those that steer Python.
func (r *Reader) Environment(p *Process, names ...string) Environment {
	env := Environment{Env: p.Env, Err: p.EnvErr, Of: p, Cwd: p.Cwd}
	if errors.Is(p.EnvErr, procinfo.ErrWiped) {
		r.ReadMemory(p, pymem.Query{Variables: names})
		if p.Memory != nil && p.Memory.HasEnviron {
			env.Env, env.Err, env.FromMemory = p.Memory.Environ, nil, true
		}
	}
	return env
}
