package process

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

// Why a process's launch cannot be made out.
var (
	ErrNotPython          = errors.New("it is not Python")
	ErrUnknownInterpreter = errors.New("its interpreter is not known")
	ErrForeignMounts      = errors.New("it sees another file system")
)

// ReadLaunch returns the launch that would start a process's Python again.
func ReadLaunch(r *core.Readers, p *Process) (python.Launch, error) {
	ReadMemory(r, p, pymem.Query{})
	return p.launch(ReadEnvironment(r, p))
}

// PrefetchProbe starts the probe that the caller will most likely ask for, so that it
// runs while memory is read. Memory seldom changes the launch.
func PrefetchProbe(r *core.Readers, p *Process, modules ...string) {
	if l, err := p.launch(Environment{Env: p.Env, Err: p.EnvErr}); err == nil {
		r.StartChild(func() { interpreter.Read(r, l, modules...) })
	}
}

func (p *Process) launch(env Environment) (python.Launch, error) {
	line := p.pythonLine()
	l := python.Launch{
		Interpreter: p.Interpreter, Choice: python.Choice{By: "the process", Unasked: true},
		Cwd: p.Cwd, Env: env.Env, Foreign: true, Script: p.pythonScript(), Options: line.Options,
	}
	if line.Module != "" && p.mainModule(line.Module) != "" && !files.Within(p.mainModule(line.Module), p.startDir()) {
		l.Cwd = p.Env["PWD"] // it has left the directory that it was started in
	}
	switch {
	case p.SeesOtherFiles(l.Script):
		return l, ErrForeignMounts
	case p.CwdErr != nil && !files.Absent(p.CwdErr) || env.Err != nil:
		return l, cmp.Or(env.Err, p.CwdErr)
	case p.CwdErr != nil:
		l.Cwd = string(filepath.Separator) // nothing can be imported from a deleted directory
	}
	switch {
	case p.Interpreter != "":
		return l, nil
	case p.Memory == nil && !executable.IsPython(p.Exe):
		return l, ErrNotPython
	}
	return l, ErrUnknownInterpreter
}

// SeesOtherFiles tells a container from a process that has its own mounts and
// still sees our files, as a systemd service with a private /tmp does.
func (p *Process) SeesOtherFiles(script string) bool {
	paths := []string{p.Cwd, p.Exe, script}
	if p.Memory != nil {
		paths = slices.Concat(paths, p.Memory.Path, []string{p.Memory.Prefix})
	}
	return p.Foreign && slices.ContainsFunc(paths, p.meansAnotherFile)
}

// meansAnotherFile reports whether a path leads the process elsewhere than it leads selfcheck.
func (p *Process) meansAnotherFile(path string) bool {
	if !filepath.IsAbs(path) {
		return false
	}
	ours, ourErr := p.Files.Stat(path)
	theirs, theirErr := p.Root(p.Files).Stat(path)
	return (ourErr == nil || theirErr == nil) && !os.SameFile(ours, theirs)
}

// pythonScript returns the file whose directory leads a Python process's path, or "".
func (p *Process) pythonScript() string {
	line, m := p.pythonLine(), p.Memory
	switch {
	case line.Module != "" || line.Code != "":
		return ""
	case m == nil || m.MainFile == "":
	case line.Script == "" && !slices.Contains(m.Path, filepath.Dir(p.Files.Real(p.absolute(m.MainFile)))):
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
	return cmp.Or(p.Locate(name), p.Files.Join(p.startDir(), name))
}
