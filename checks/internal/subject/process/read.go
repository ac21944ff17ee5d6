// Package process is the subject of selecting and identifying a running process, which several assertions share.
package process

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/redact"
)

// MaxParents bounds a walk up the parents.
const MaxParents = 16

// Read reads one process, and identifies its parents.
func Read(r *core.Readers, pid int) *Process {
	found, err := procinfo.Read(pid, r.Host.Now)
	p := &Process{Files: r.Files, Process: found, Err: err}
	if err != nil {
		return p
	}
	for parent, err := found.Parent(); err == nil && len(p.Parents) < MaxParents; parent, err = parent.Parent() {
		p.Parents = append(p.Parents, Ancestor{parent.PID, parent.Program()})
	}
	r.Hide(p.secrets()...)
	p.Interpreter = cmp.Or(p.redirector(r), p.interpreterByName())
	return p
}

// secrets returns the literals that must not be shown, of those the process was given.
func (p *Process) secrets() []string {
	flags := map[string]string{}
	for i, arg := range p.Args {
		name, value, joined := strings.Cut(arg, "=")
		if !joined && strings.HasPrefix(arg, "-") && i+1 < len(p.Args) {
			value = p.Args[i+1]
		}
		flags[name] = value
	}
	return append(redact.SecretValues(flags), redact.SecretValues(p.Env)...)
}

// launchVariables are those that bear on how a process was started.
var launchVariables = strings.Fields("PYTHONPATH PYTHONHOME PYTHONNOUSERSITE PYTHONSAFEPATH PYTHONUSERBASE PYTHONOPTIMIZE PYTHONPYCACHEPREFIX HOME PATH PWD")

// ReadMemory fills in Memory. It reads again only to answer a further question.
// Each reading answers the earlier questions too, but only one that asks for all modules has them.
func ReadMemory(r *core.Readers, p *Process, more pymem.Query) {
	asksMore := more.AllModules || len(more.Modules)+len(more.Objects)+len(more.Variables) > 0
	if p.MemoryErr != nil || p.Memory != nil && !asksMore {
		return
	}
	q := &p.asked
	q.Modules, q.Objects, q.Variables = append(q.Modules, more.Modules...), append(q.Objects, more.Objects...), append(q.Variables, more.Variables...)
	q.AllModules = more.AllModules
	if p.EnvErr != nil {
		q.Variables = slices.Concat(q.Variables, launchVariables)
	}
	if p.Memory, p.MemoryErr = pymem.Read(r.Ctx, p.PID, *q); p.MemoryErr != nil {
		p.Memory, p.YamaScope = nil, procinfo.YamaScope()
		return
	}
	r.Hide(redact.SecretValues(p.Memory.Environ)...)
	// An embedding program has a sys.executable that it has nothing to do with.
	if exe := p.Memory.Executable; exe != "" && files.Within(r.Files.Real(filepath.Dir(exe)), r.Files.Real(p.Memory.Prefix)) {
		p.Interpreter = exe
	} else if inPrefix := python.InterpreterIn(r.Files, p.Memory.Prefix); p.Memory.Prefix != "" && r.Files.Exists(inPrefix) {
		p.Interpreter = inPrefix
	}
}

// StartedAs returns the path that a process was started by, links and all, or "".
func (p *Process) StartedAs(name string) string {
	if !executable.IsPath(name) {
		hit := executable.Finder{Files: p.Files, Env: p.Env, Cwd: p.startDir()}.Find(name).First()
		if name == "" || hit == nil {
			return ""
		}
		name = hit.Final().Path()
	}
	return p.Locate(name)
}

// startDir is the current directory, by the name that the process knows it by.
func (p *Process) startDir() string {
	if pwd := p.Env["PWD"]; filepath.IsAbs(pwd) && p.Files.Same(pwd, p.Cwd) {
		return pwd
	}
	return p.Cwd
}

// interpreterByName finds the venv without memory access. The executable is
// only the base interpreter, so the name it was started by has to lead there.
func (p *Process) interpreterByName() string {
	if len(p.Args) == 0 || p.Foreign || !executable.IsPython(p.Exe) {
		return ""
	}
	// A framework build on macOS starts again under another name, and notes the first.
	if launcher := p.Env["__PYVENV_LAUNCHER__"]; executable.IsPython(launcher) {
		return launcher
	}
	if path := p.StartedAs(p.Args[0]); executable.IsPython(path) && p.Files.Same(path, p.Exe) {
		return path
	}
	return ""
}
