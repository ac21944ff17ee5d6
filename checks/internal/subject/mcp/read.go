package mcp

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/internal/host"
	"selfcheck/internal/parallel"
)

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
	asked := launchOf(entry, unasked)
	// Each reading may start an interpreter, so they run side by side.
	variant := func(applies bool, cwd string, env host.Env) func() *launch.Resolution {
		if !applies {
			return func() *launch.Resolution { return nil }
		}
		other := asked
		other.Cwd, other.Env = cwd, env
		return parallel.Start(func() *launch.Resolution { return launch.Read(r, other) })
	}
	cwdIgnored := entry.IgnoredCwd != "" && !r.Files.Same(entry.IgnoredCwd, entry.Cwd)
	cwdGuessed := !entry.CwdVerified && (entry.GUI || entry.CwdFromEntry)
	mayInherit := !entry.EnvVerified && entry.ClientEnv["PYTHONPATH"] != "" && !slices.Contains(entry.EntryEnv, "PYTHONPATH")
	inEntryCwd := variant(cwdIgnored, entry.IgnoredCwd, entry.Env)
	otherCwd := r.Host.Cwd
	if entry.GUI && entry.Winner.Scope == "extension" {
		otherCwd = filepath.Dir(entry.Winner.File)
	}
	inOwnCwd := variant(cwdGuessed && !r.Files.Same(entry.Cwd, otherCwd), otherCwd, entry.Env)
	otherPythonPath := variant(mayInherit, entry.Cwd, withOtherPythonPath(entry))

	s := &Server{Entry: entry, Assumed: launch.Read(r, asked)}
	s.InEntryCwd, s.InOwnCwd, s.OtherPythonPath = inEntryCwd(), inOwnCwd(), otherPythonPath()
	return s
}

// withOtherPythonPath drops the client's PYTHONPATH if it is taken to be passed on, and adds it if not.
func withOtherPythonPath(entry mcpconfig.Server) host.Env {
	env := entry.Env.Without("PYTHONPATH")
	if entry.Env["PYTHONPATH"] == "" {
		return env.With(entry.ClientEnv.Only("PYTHONPATH"))
	}
	return env
}
