package interpreter

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/pytest"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/shellwords"
	"selfcheck/internal/words"
	"selfcheck/redact"
	"selfcheck/report"
)

// via gives a launch what --via says. The result is nil unless that starts pytest.
func via(r *core.Readers, s Selection, l *python.Launch, module string) (*Tests, error) {
	runs, args, err := followVia(r, s, l)
	if err != nil {
		return nil, err
	}
	// coverage run -m puts the current directory first, as python -m does.
	if i := slices.Index(args, "-m"); runs == "coverage" && i >= 0 && i+1 < len(args) {
		runs, args, l.Script = args[i+1], args[i+2:], ""
	}
	if !isPytest(runs) {
		return nil, nil
	}
	run, err := pytest.Read(r.Ctx, r.Files, l.Cwd, l.Env, args)
	if absent, ok := errors.AsType[*pytest.NoPathError](err); ok {
		return nil, core.NoSuchPath("via", absent.Path)
	} else if skipped, ok := errors.AsType[*pytest.NotFollowedError](err); ok {
		return nil, core.Halt(judgePytestNotFollowed(skipped.Feature))
	} else if err != nil {
		return nil, core.Halt(finding.Unreadable(report.Say("pytest's settings cannot be read"), err))
	}
	tests := &Tests{Run: run, Outlook: run.Outlook(r.Files, pyname.Top(module))}
	l.Added = tests.Added
	return tests, nil
}

func isPytest(name string) bool { return words.In(name, "pytest py.test pytest-3 py.test-3") }

func programName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// followVia returns the name of the script or module that --via runs, and its arguments.
func followVia(r *core.Readers, s Selection, l *python.Launch) (runs string, args []string, err error) {
	line, err := shellwords.Split(s.Via)
	assigns := len(line) > 0 && strings.Contains(line[0], "=")
	needsShell := err != nil || assigns || strings.ContainsAny(s.Via, "$~")
	switch {
	case ReadScript(r, *l, s.Via) != nil:
		line = []string{s.Via} // a path may hold spaces, quotes and backslashes
	case len(strings.Fields(s.Via)) < 2:
		line = []string{cmp.Or(strings.TrimSpace(s.Via), s.Via)}
	case needsShell:
		return viaLauncher(r, s, l, launcher.Call{Name: "/bin/sh", Args: []string{"-c", s.Via}, Env: l.Env, Cwd: l.Cwd})
	case len(line) == 0:
		line = []string{s.Via}
	case len(line) > 1 && !strings.HasSuffix(line[0], ".py") && !isPytest(programName(line[0])):
		return viaLauncher(r, s, l, launcher.Call{Name: line[0], Args: line[1:], Env: l.Env, Cwd: l.Cwd})
	}
	s.Via = line[0]
	return programName(s.Via), line[1:], viaScript(r, s, l)
}

func viaLauncher(r *core.Readers, s Selection, l *python.Launch, call launcher.Call) (runs string, args []string, err error) {
	searched := ""
	resolver := launcher.Resolver{Files: r.Files, Dists: r.Dists, Now: r.Host.Now(), Find: func(c launcher.Call) *executable.Program {
		searched = c.Name
		r.Hide(redact.SecretValues(c.Env)...)
		return executable.Finder{Files: r.Files, Env: c.Env, Cwd: c.Cwd}.Runnable(c.Name)
	}}
	target, args := resolver.ResolveArguments(call)
	runsCodeText := target.Kind == launcher.Opaque && slices.Contains(target.Via, "python -c")
	switch kind := target.Kind; {
	case kind == launcher.Python, runsCodeText, target.ReadsInput:
	case kind == launcher.NoScript, kind == launcher.NoDirectory, kind == launcher.NoEnvFile:
		return "", nil, core.NoSuchPath("via", target.Path)
	case kind == launcher.Unstartable, kind == launcher.Pasted:
		return "", nil, core.Usage(report.Say(`--via: "%s" is neither a script nor a command on PATH`, report.File(searched)),
			report.Say("give the command line as you run it, and install that command in its environment"))
	default:
		return "", nil, core.Halt(judgeViaNotFollowed(target))
	}
	*l = target.Launch
	// What the user typed is their own environment. What a file adds to it is not.
	readsFiles := target.Wrapper != "" || strings.Contains(s.Via, "--env-file")
	l.Foreign = readsFiles || target.Shell != nil && slices.ContainsFunc(shellwords.Scan(s.Via), sourcesFile)
	l.Choice = python.Choice{By: "--via", Unasked: target.Sync != nil || l.Foreign}
	if target.AsMain {
		return target.Module, args, nil
	}
	return programName(cmp.Or(l.Script, searched)), args, nil
}

func sourcesFile(word string) bool { return word == "." || word == "source" }
