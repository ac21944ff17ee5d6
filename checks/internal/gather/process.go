package gather

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/process"
	"selfcheck/checks/internal/pymem"
	"selfcheck/checks/internal/python"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/redact"
)

// A Process is a running program and its line of parents. With Err set, nothing else is.
type Process struct {
	*process.Process
	Err     error
	Parents []*process.Process
	// Interpreter is its Python, as far as that is known, or "".
	Interpreter string
	// Memory is nil until it is read, and stays so when MemoryErr says why.
	Memory    *pymem.Snapshot
	MemoryErr error
}

const maxParents = 16

// Process reads one process, and identifies its parents.
func (r *Reader) Process(pid int) *Process {
	found, err := process.Read(pid, r.host.Now)
	p := &Process{Process: found, Err: err}
	if err != nil {
		return p
	}
	for parent, err := found.Parent(); err == nil && len(p.Parents) < maxParents; parent, err = parent.Parent() {
		p.Parents = append(p.Parents, parent)
	}
	p.Interpreter = p.interpreterByName()
	return p
}

// Secrets returns the literals that must not be shown, of those the process was given.
func (p *Process) Secrets() []string {
	flags := map[string]string{}
	for i, arg := range p.Args {
		name, value, joined := strings.Cut(arg, "=")
		if !joined && strings.HasPrefix(arg, "-") && i+1 < len(p.Args) {
			value = p.Args[i+1]
		}
		flags[name] = value
	}
	secrets := append(redact.SecretValues(flags), redact.SecretValues(p.Env)...)
	if p.Memory != nil {
		secrets = append(secrets, redact.SecretValues(p.Memory.Environ)...)
	}
	return secrets
}

// launchVariables are those that bear on how a process was started.
var launchVariables = strings.Fields("PYTHONPATH PYTHONHOME PYTHONNOUSERSITE PYTHONSAFEPATH PYTHONUSERBASE PYTHONOPTIMIZE PYTHONPYCACHEPREFIX HOME PATH PWD")

// ReadMemory fills in Memory, unless it was tried before.
func (r *Reader) ReadMemory(p *Process, q pymem.Query) {
	if p.Memory != nil || p.MemoryErr != nil {
		return
	}
	if p.EnvErr != nil {
		q.Variables = slices.Concat(q.Variables, launchVariables)
	}
	if p.Memory, p.MemoryErr = pymem.Read(r.ctx, p.PID, q); p.MemoryErr != nil {
		p.Memory = nil
		return
	}
	// An embedding program has a sys.executable that it has nothing to do with.
	if exe := p.Memory.Executable; exe != "" && files.Within(files.Real(filepath.Dir(exe)), files.Real(p.Memory.Prefix)) {
		p.Interpreter = exe
	} else if inPrefix := python.InterpreterIn(p.Memory.Prefix); p.Memory.Prefix != "" && files.Exists(inPrefix) {
		p.Interpreter = inPrefix
	}
}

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
	if errors.Is(p.EnvErr, process.ErrWiped) {
		if r.ReadMemory(p, pymem.Query{Variables: names}); p.Memory != nil && p.Memory.HasEnviron {
			env.Env, env.Err, env.FromMemory = p.Memory.Environ, nil, true
		}
	}
	return env
}

// startedAs returns the path that a process was started by, links and all, or "".
func (p *Process) startedAs(name string) string {
	if !command.IsPath(name) {
		hit := command.Finder{Env: p.Env, Cwd: p.startDir()}.Find(name).First()
		if name == "" || hit == nil {
			return ""
		}
		name = hit.Final().Path()
	}
	return p.locate(name)
}

// startDir is the current directory, by the name that the process knows it by.
func (p *Process) startDir() string {
	if pwd := p.Env["PWD"]; filepath.IsAbs(pwd) && files.Same(pwd, p.Cwd) {
		return pwd
	}
	return p.Cwd
}

// interpreterByName finds the venv without memory access. The executable is
// only the base interpreter, so the name it was started by has to lead there.
func (p *Process) interpreterByName() string {
	if len(p.Args) == 0 || p.Foreign || !command.IsPython(p.Exe) {
		return ""
	}
	// A framework build on macOS starts again under another name, and notes the first.
	if launcher := p.Env["__PYVENV_LAUNCHER__"]; command.IsPython(launcher) {
		return launcher
	}
	if path := p.startedAs(p.Args[0]); command.IsPython(path) && files.Same(path, p.Exe) {
		return path
	}
	return ""
}

// Why a process's launch cannot be made out.
var (
	ErrNotPython          = errors.New("it is not Python")
	ErrUnknownInterpreter = errors.New("its interpreter is not known")
	ErrForeignMounts      = errors.New("it sees another file system")
)

// LaunchOf returns the launch that would start a process's Python again.
func (r *Reader) LaunchOf(p *Process) (python.Launch, error) {
	r.ReadMemory(p, pymem.Query{})
	env, line := r.Environment(p), p.pythonLine()
	l := python.Launch{
		Interpreter: p.Interpreter, Choice: python.Choice{By: "the process", Unasked: true},
		Cwd: p.Cwd, Env: env.Env, Foreign: true, Script: p.pythonScript(), Options: line.Options,
	}
	if line.Module != "" && p.mainModule(line.Module) != "" && !files.Within(p.mainModule(line.Module), p.startDir()) {
		l.Cwd = p.Env["PWD"] // it has left the directory that it was started in
	}
	switch {
	case p.seesOtherFiles(l.Script):
		return l, ErrForeignMounts
	case p.CwdErr != nil && !files.Absent(p.CwdErr) || env.Err != nil:
		return l, cmp.Or(env.Err, p.CwdErr)
	case p.CwdErr != nil:
		l.Cwd = string(filepath.Separator) // nothing can be imported from a deleted directory
	}
	switch {
	case p.Interpreter != "":
		return l, nil
	case p.Memory == nil && !command.IsPython(p.Exe):
		return l, ErrNotPython
	}
	return l, ErrUnknownInterpreter
}

// seesOtherFiles tells a container from a process that has its own mounts and
// still sees our files, as a systemd service with a private /tmp does.
func (p *Process) seesOtherFiles(script string) bool {
	paths := []string{p.Cwd, p.Exe, script}
	if p.Memory != nil {
		paths = slices.Concat(paths, p.Memory.Path, []string{p.Memory.Prefix})
	}
	return p.Foreign && slices.ContainsFunc(paths, func(path string) bool {
		ours, ourErr := os.Stat(path)
		theirs, theirErr := os.Stat(p.Sees(path))
		return filepath.IsAbs(path) && (ourErr == nil || theirErr == nil) && !os.SameFile(ours, theirs)
	})
}

// pythonScript returns the file whose directory leads a Python process's path, or "".
func (p *Process) pythonScript() string {
	line, m := p.pythonLine(), p.Memory
	switch {
	case line.Module != "" || line.Code != "":
		return ""
	case m == nil || m.MainFile == "":
	case line.Script == "" && !slices.Contains(m.Path, filepath.Dir(files.Real(p.absolute(m.MainFile)))):
		return "" // a title has replaced the arguments, which had -m
	case filepath.Base(m.MainFile) == "__main__.py" && filepath.Base(line.Script) != "__main__.py":
		return filepath.Dir(p.absolute(m.MainFile))
	default:
		return p.absolute(m.MainFile)
	}
	return p.absolute(line.Script)
}

// absolute is locate for a name that may lead nowhere.
func (p *Process) absolute(name string) string {
	if name == "" {
		return ""
	}
	return cmp.Or(p.locate(name), files.Join(p.startDir(), name))
}

// A Pidfile is a file that names a process.
type Pidfile struct {
	Path string
	PID  int
	Err  error
	// Written is set when the process that now has the id started after it.
	Written time.Time
}

// Pidfile reads one.
func (r *Reader) Pidfile(path string) Pidfile {
	const coarsestFileTime = 2 * time.Second
	f := Pidfile{Path: path}
	f.PID, f.Err = process.ReadPidfile(path)
	info, statErr := os.Stat(path)
	if p, err := process.Identify(f.PID, r.host.Now); err == nil && statErr == nil && p.Start.Sub(info.ModTime()) > coarsestFileTime {
		f.Written = info.ModTime()
	}
	return f
}
