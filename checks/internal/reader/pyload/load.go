// Package pyload really loads Python code in a confined child, and says what
// arrived and what went wrong. No text of the child's leaves it but existing
// files, and names that were checked.
package pyload

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/host"
)

//go:embed probe.py
var probeSource string

// answerLimit has room for some 50,000 modules.
const answerLimit = 16 << 20

// ErrNotStarted is the error of an interpreter that ended before the probe ran.
var ErrNotStarted = errors.New("the interpreter ended before it loaded anything")

// A Target is one thing to load.
type Target struct{ verb, argument string }

// Module imports a module, or looks up an entry point that is given as module:function.
func Module(reference string) Target { return Target{"module", reference} }

// Main imports what python -m would run, under its own name.
func Main(module string) Target { return Target{"main", module} }

// Script runs a file under another name than __main__.
func Script(file string) Target { return Target{"script", file} }

// ImportsOf runs only the import statements at the top level of a script.
func ImportsOf(file string) Target { return Target{"imports", file} }

// Module returns the module that a target names, or "".
func (t Target) Module() string {
	if t.verb != "module" && t.verb != "main" {
		return ""
	}
	module, _, _ := strings.Cut(t.argument, ":")
	return module
}

// Script returns the file that a target runs in full, or "".
func (t Target) Script() string {
	if t.verb != "script" {
		return ""
	}
	return t.argument
}

// Load loads the targets in order, until one fails. The interpreter is the one that gave the resolution,
// and env is all that it gets. After a time-out the result is what was known by then; after any other error it is nil.
func Load(ctx context.Context, runner *sandbox.Runner, resolved *python.Resolution, env host.Env, targets ...Target) (*Result, error) {
	l := resolved.Launch
	args := []string{"-B"}
	for _, option := range l.Options {
		if strings.ContainsRune("IEsSOP", option) {
			args = append(args, "-"+string(option))
		}
	}
	out, err := runner.Run(ctx, sandbox.Command{
		Path: l.Interpreter, Args: append(args, "-"), Dir: l.Cwd, Env: env, Stdin: script(resolved, targets),
		Untrusted: true, StdoutLimit: answerLimit,
	})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	result := parseAnswer(runner.Files(), l.Cwd, out.Stdout, targets)
	if result == nil && err == nil {
		return nil, ErrNotStarted
	}
	if result != nil && !result.Finished && err == nil {
		result.ExitCode, result.Signal = out.ExitCode, out.Signal
	}
	return result, err
}

func script(resolved *python.Resolution, targets []Target) string {
	atStartUp := []python.Source{
		python.FromUnknown, python.FromPythonPath, python.FromStdlib, python.FromSite, python.FromUserSite, python.FromPth, python.FromCustomize,
	}
	var steps []string
	for i, entry := range resolved.Path {
		if !slices.Contains(atStartUp, entry.Source) {
			steps = append(steps, fmt.Sprintf("path %d %s", i, entry.Dir))
		}
	}
	if resolved.Launch.Script != "" {
		steps = append(steps, "argv "+resolved.Launch.Script)
	}
	for _, target := range targets {
		steps = append(steps, target.verb+" "+target.argument)
	}
	// By this file name, warnings and code that looks for its importer pass over the probe's frames.
	const program = `exec(compile(bytes.fromhex("%x"), "<frozen importlib._bootstrap probe>", "exec"), {"REQUEST": bytes.fromhex("%x"), "__name__": "probe"})`
	return fmt.Sprintf(program+"\n", probeSource, strings.Join(steps, "\x00"))
}
