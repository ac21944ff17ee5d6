package mcp

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/internal/parallel"
)

// A Server is one client's entry, and the code that it would start.
type Server struct {
	Entry mcpconfig.Server
	*launcher.Target
	// Commands are the names that were resolved on the way, in order.
	Commands []*command.Command
	// ShellOnly is a program that was found by a bare name, outside the directories that a GUI has on its PATH.
	ShellOnly *executable.Program

	// Main is the module that Python runs, or nil for a script. Needs are the
	// modules without which it does not start.
	Main  *imports.Import
	Needs []*imports.Import
	// Unsynced reports that what is missing is something that uv run would first install.
	Unsynced bool
	// File is the program, script or source tree, when no module is run.
	File checkout.Place
	Git  *git.Status
	// Unbuilt is the local source that a runner has yet to build or sync.
	Unbuilt checkout.Place
	// Output is set when the code is a build output beside its src.
	Output *artifact.Output
	// Copy is set for a package that a runner built from a local directory.
	Copy *BuiltCopy

	// InEntryCwd, InOwnCwd and OtherPythonPath are the same entry under other rules
	// than those assumed. Each is nil unless the rule is unverified and has a say.
	InEntryCwd, InOwnCwd, OtherPythonPath *Server
	// Secrets are those that only following the entry shows.
	Secrets []string
}

// ReadConfigs finds the definitions of a name. A running editor's own directory is
// seldom the project that it has open, so the current one stands in for that.
func ReadConfigs(r *core.Readers, q mcpconfig.Query) mcpconfig.Result {
	found := mcpconfig.Find(q)
	if q.Cwd == r.Host.Cwd || slices.ContainsFunc(found.Servers, func(e mcpconfig.Server) bool { return e.Winner.Project || !e.GUI }) {
		return found
	}
	q.Cwd, q.Running = r.Host.Cwd, false
	if here := mcpconfig.Find(q); slices.ContainsFunc(here.Servers, func(e mcpconfig.Server) bool { return e.Winner.Project }) {
		return here
	}
	return found
}

// ReadServer resolves an entry. With unasked set, selfcheck found its config by itself.
func ReadServer(r *core.Readers, entry mcpconfig.Server, unasked bool) *Server {
	variant := func(applies bool, change func(*mcpconfig.Server)) func() *Server {
		return parallel.Start(func() *Server {
			if other := entry; applies {
				change(&other)
				return resolveEntry(r, other, unasked)
			}
			return nil
		})
	}
	inEntryCwd := variant(entry.IgnoredCwd != "" && !r.Files.Same(entry.IgnoredCwd, entry.Cwd), func(e *mcpconfig.Server) { e.Cwd = entry.IgnoredCwd })
	inOwnCwd := variant(!entry.CwdVerified && !r.Files.Same(entry.Cwd, r.Host.Cwd) && (entry.GUI || entry.CwdFromEntry), func(e *mcpconfig.Server) { e.Cwd = r.Host.Cwd })
	inherits := !entry.EnvVerified && entry.ClientEnv["PYTHONPATH"] != "" && !slices.Contains(entry.EntryEnv, "PYTHONPATH")
	otherPythonPath := variant(inherits, func(e *mcpconfig.Server) {
		e.Env = entry.Env.Without("PYTHONPATH")
		if entry.Env["PYTHONPATH"] == "" {
			e.Env = e.Env.With(entry.ClientEnv.Only("PYTHONPATH"))
		}
	})
	s := resolveEntry(r, entry, unasked)
	s.InEntryCwd, s.InOwnCwd, s.OtherPythonPath = inEntryCwd(), inOwnCwd(), otherPythonPath()
	return s
}

func resolveEntry(r *core.Readers, entry mcpconfig.Server, unasked bool) *Server {
	s := &Server{Entry: entry, Target: &launcher.Target{Kind: launcher.Remote, Detail: entry.URL}}
	if entry.Command == "" {
		return s
	}
	resolver := launcher.Resolver{Files: r.Files, Dists: r.Dists, Now: r.Host.Now(), Find: func(call launcher.Call) *executable.Program {
		c := command.Read(r, executable.Finder{Files: r.Files, Env: call.Env, Cwd: call.Cwd}, call.Name)
		s.Commands = append(s.Commands, c)
		if s.ShellOnly == nil && call.Env["PATH"] == entry.Env["PATH"] && !slices.Contains(entry.EntryEnv, "PATH") {
			s.ShellOnly = shellOnly(r, c)
		}
		return c.Program
	}}
	s.Target = resolver.Resolve(launcher.Call{Name: entry.Command, Args: entry.Args, Env: entry.Env, Cwd: entry.Cwd})
	s.auditShell()
	switch s.Kind {
	case launcher.Code:
		serverFile(r, s)
	case launcher.Python:
		s.Launch.Choice = python.Choice{By: "the entry in", File: entry.Winner.File, Unasked: unasked}
		serverModules(r, s)
	case launcher.NotFetched:
		if s.Package != nil && s.Package.Local != "" {
			s.Unbuilt = checkout.ReadPlace(r, s.Package.Local)
		} else if s.Sync != nil && s.Sync.Project != nil {
			s.Unbuilt = checkout.ReadPlace(r, s.Sync.Project.Dir)
		}
	case launcher.Unstartable:
		s.Unsynced = s.Sync.Supplies(s.LastCommand().Name)
	}
	return s
}

// guiPath is what launchd and desktop sessions give to a program.
var guiPath = []string{"/usr/bin", "/bin", "/usr/sbin", "/sbin", "/usr/local/bin"}

func shellOnly(r *core.Readers, c *command.Command) *executable.Program {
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

// LastCommand is the name that was resolved last.
func (s *Server) LastCommand() *command.Command { return s.Commands[len(s.Commands)-1] }

// Code returns the file that runs in the end, or "".
func (s *Server) Code() string {
	if s.Main != nil && s.Main.Found != nil {
		return s.Main.Found.At.Real
	}
	return s.File.Real
}
