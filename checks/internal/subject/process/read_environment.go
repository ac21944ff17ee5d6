package process

import (
	"errors"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
)

// ReadOwnEnvironment returns selfcheck's own variables.
func ReadOwnEnvironment(r *core.Readers) Environment {
	return Environment{Env: r.Host.Env, Cwd: r.Host.Cwd}
}

// ReadEnvironment returns a process's variables: at least the named ones and those that steer Python.
func ReadEnvironment(r *core.Readers, p *Process, names ...string) Environment {
	env := Environment{Env: p.Env, Err: p.EnvErr, Of: p, Cwd: p.Cwd}
	if errors.Is(p.EnvErr, procinfo.ErrWiped) {
		ReadMemory(r, p, pymem.Query{Variables: append(strings.Fields(managerVariables), names...)})
		if p.Memory != nil && p.Memory.HasEnviron {
			env.Env, env.Err, env.FromMemory = p.Memory.Environ, nil, true
		}
	}
	return env
}
