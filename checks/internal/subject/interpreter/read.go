// Package interpreter is the subject of the Python that a check asks: which one it is, and why it gave no answer.
package interpreter

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// StartUpFiles returns the files in the site directories that Python reads as it starts.
func (in *Interpreter) StartUpFiles(fsys *files.FS) []string {
	var found []string
	for _, entry := range in.Path {
		if entry.Source == python.FromSite || entry.Source == python.FromUserSite {
			found = append(found, dist.StartUpFiles(fsys, entry.Dir)...)
		}
	}
	return found
}

const byPath = "PATH"

// Default picks the interpreter that a user in cwd most likely means.
func Default(r *core.Readers, cwd string) (string, python.Choice, error) {
	if prefix, variable := manager.Activated(r.Host); prefix != "" {
		return python.InterpreterIn(r.Files, prefix), python.Choice{By: variable}, nil
	}
	if prefix, by := nearestEnvironment(r, cwd); prefix != "" {
		return python.InterpreterIn(r.Files, prefix), python.Choice{By: by, Unasked: true}, nil
	}
	shell := r.Finder(r.Host.Env, cwd)
	var broken error
	for _, name := range usualNames() {
		hit := shell.Find(name).First()
		if hit == nil {
			continue
		}
		program := hit.Final()
		if program.Fault != executable.Sound {
			broken = cmp.Or(broken, error(&BrokenPythonError{program}))
			continue
		}
		if p := project.Find(r.Files, cwd); needsPoetrysEnvironment(r, p) && python.VenvOf(r.Files, program.Path()) == nil {
			return "", python.Choice{File: p.File()}, ErrPoetry
		}
		return program.Path(), python.Choice{By: byPath}, nil
	}
	return "", python.Choice{}, cmp.Or(broken, ErrNoPython)
}

// usualNames are what users type for Python. Most installers for Windows make no python3.exe.
func usualNames() []string {
	if runtime.GOOS == "windows" {
		return []string{"python", "python3"}
	}
	return []string{"python3", "python"}
}

func needsPoetrysEnvironment(r *core.Readers, p *project.Python) bool {
	return p != nil && p.Poetry && manager.PoetryMakesEnvironments(r.Host, p.Dir)
}

// nearestEnvironment returns the environment of the nearest directory that has one, and the rule that found it.
func nearestEnvironment(r *core.Readers, cwd string) (prefix, by string) {
	for dir := range files.Upwards(cwd) {
		if venv := filepath.Join(dir, ".venv"); python.IsEnvironment(r.Files, venv) {
			return venv, "the nearest .venv"
		}
		// In a home directory, .pixi has the environments of global tools.
		isProject := r.Files.Exists(filepath.Join(dir, "pyproject.toml")) || r.Files.Exists(filepath.Join(dir, "pixi.toml"))
		if !isProject {
			continue
		}
		if prefix := manager.PixiEnvironment(r.Files, dir); prefix != "" && r.Files.Exists(python.InterpreterIn(r.Files, prefix)) {
			return prefix, "the project's pixi environment"
		}
		if prefix := manager.PoetryEnvironment(r.Host, dir); prefix != "" {
			return prefix, "the project's Poetry environment"
		}
	}
	return "", ""
}

// Read runs the probe, once for each question, unless selfcheck found
// the interpreter by itself and distrusts it.
func Read(r *core.Readers, l python.Launch, modules ...string) *Interpreter {
	return core.Remember(r, fmt.Sprintf("probe %#v %q", l, modules), func() *Interpreter { return probe(r, l, modules) })
}

func probe(r *core.Readers, l python.Launch, modules []string) *Interpreter {
	in := &Interpreter{Launch: l, Venv: python.VenvOf(r.Files, l.Interpreter)}
	in.Isolated = python.IsEnvironment(r.Files, python.PrefixOf(l.Interpreter))
	management := parallel.Start(func() Management { return readManagement(r, l) })
	shell := parallel.Start(func() *ShellPython { return readShell(r, l) })
	if l.Choice.Unasked && r.Files.Exists(l.Interpreter) {
		in.Err = r.Distrust(l.Interpreter)
	}
	if in.Err == nil {
		in.Resolution, in.Err = python.Resolve(r.Ctx, r.Runner, l, modules...)
	}
	in.Managed, in.Shell = management(), shell()
	if in.Err != nil {
		in.Resolution = nil
	} else {
		in.readInstallers(r)
	}
	if l.Foreign {
		in.Customizer = l.Customizer(r.Files)
	}
	return in
}

// Nearby returns the other interpreters that a user may have installed into.
func Nearby(r *core.Readers, l python.Launch) []string {
	var candidates []string
	launched, _ := nearestEnvironment(r, l.Cwd)
	current, _ := nearestEnvironment(r, r.Host.Cwd)
	for _, venv := range []string{launched, current, r.Host.Abs(r.Host.Env["VIRTUAL_ENV"])} {
		if venv != "" {
			candidates = append(candidates, python.InterpreterIn(r.Files, venv))
		}
	}
	for _, name := range []string{"pip", "pip3", "python", "python3"} {
		program := r.Shell().Runnable(name)
		if program != nil && program.Script != nil {
			program = program.Script.Runs
		}
		if program != nil && executable.IsPython(program.Path()) {
			candidates = append(candidates, program.Path())
		}
	}
	distinct := []string{l.Interpreter}
	for _, candidate := range candidates {
		if !slices.ContainsFunc(distinct, func(known string) bool {
			return r.Files.Same(known, candidate) && r.Files.Same(filepath.Dir(known), filepath.Dir(candidate))
		}) {
			distinct = append(distinct, candidate)
		}
	}
	return distinct[1:]
}

// UnusedVenv returns the .venv of a project if the interpreter is not from there, and else "".
func UnusedVenv(fsys *files.FS, root string, in *Interpreter) string {
	if venv := filepath.Join(root, ".venv"); python.IsEnvironment(fsys, venv) && !fsys.Same(venv, python.PrefixOf(in.Launch.Interpreter)) {
		return venv
	}
	return ""
}
