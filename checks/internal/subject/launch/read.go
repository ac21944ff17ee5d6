package launch

import (
	"path/filepath"
	"runtime"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
)

// Read follows a launch to its code, and starts none of it but an interpreter. Secrets that it meets on the way are hidden at once.
func Read(r *core.Readers, l Launch) *Resolution {
	s := &Resolution{Asked: l, Audit: l.Audit, Target: &launcher.Target{Kind: launcher.Remote, Detail: l.URL}}
	if l.Command == "" {
		return s
	}
	r = l.readers(r)
	var last launcher.Call
	resolver := launcher.Resolver{Files: r.Files, Dists: r.Dists, Now: r.Host.Now(), Find: func(call launcher.Call) *executable.Program {
		c := command.Read(r, executable.Finder{Files: r.Files, Env: call.Env, Cwd: call.Cwd, CwdFirst: true}, call.Name)
		s.Commands, last = append(s.Commands, c), call
		if s.ShellOnly == nil && call.Env["PATH"] == l.Env["PATH"] && !l.defines("PATH") {
			s.ShellOnly = shellOnly(r, c)
		}
		return c.Program
	}}
	s.Target = resolver.Resolve(launcher.Call{Name: l.Command, Args: l.Args, Env: l.Env, Cwd: l.Cwd})
	if s.Shell != nil {
		s.Audit = auditShell(r, l, s.Shell)
	}
	switch s.Kind {
	case launcher.Code:
		readFile(r, s)
	case launcher.Python:
		s.Launch.Choice = python.Choice{By: l.Source.ChosenBy, File: l.Source.File, Unasked: l.Source.Unasked}
		readModules(r, s)
	case launcher.NotFetched:
		if s.Package != nil && s.Package.Local != "" {
			s.Unbuilt = checkout.ReadPlace(r, s.Package.Local)
		} else if s.Sync != nil && s.Sync.Project != nil {
			s.Unbuilt = checkout.ReadPlace(r, s.Sync.Project.Dir)
		}
	case launcher.Unstartable:
		s.Unsynced = s.Sync.Supplies(s.LastCommand().Name)
	}
	s.Node = readNode(r, s, last)
	return s
}

// guiPath is what launchd and desktop sessions give to a program.
var guiPath = []string{"/usr/bin", "/bin", "/usr/sbin", "/sbin", "/usr/local/bin"}

func shellOnly(r *core.Readers, c *command.Command) *executable.Program {
	if runtime.GOOS == "windows" {
		return nil // the desktop and the shell get PATH from the same settings
	}
	var searched []*executable.Program
	if c.Searched && c.Program != nil {
		searched = append(searched, c.First().Program)
	}
	if c.Program != nil && c.Program.Script != nil && !executable.IsPath(c.Program.Script.Interpreter) {
		searched = append(searched, c.Program.Script.Runs)
	}
	for _, program := range searched {
		if dir := filepath.Dir(program.Path()); !slices.Contains(guiPath, dir) && slices.Contains(r.Host.Env.List("PATH"), dir) {
			return program
		}
	}
	return nil
}
