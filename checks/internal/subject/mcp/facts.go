package mcp

import (
	"slices"

	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/subject/launch"
)

// A Server is one client's entry, and the code that it would start.
type Server struct {
	Entry mcpconfig.Server
	// Assumed follows the entry under the rules that the client is taken to have.
	Assumed *launch.Resolution
	// InEntryCwd, InOwnCwd and OtherPythonPath follow it under other rules.
	// Each is nil unless the rule is unverified and has a say.
	InEntryCwd, InOwnCwd, OtherPythonPath *launch.Resolution
}

// resolutions returns the entry under each set of rules that was tried.
func (s *Server) resolutions() []*launch.Resolution {
	all := []*launch.Resolution{s.Assumed, s.InEntryCwd, s.InOwnCwd, s.OtherPythonPath}
	return slices.DeleteFunc(all, func(one *launch.Resolution) bool { return one == nil })
}

// ClientView says how much is known of the client's own environment.
type ClientView struct {
	// Running reports whether the variables are the running client's, and PathKnown whether its PATH is.
	Running, PathKnown bool
}

// launchOf returns what an entry asks for. With unasked set, selfcheck found its config by itself.
func launchOf(e mcpconfig.Server, unasked bool) launch.Launch {
	return launch.Launch{
		Command: e.Command, Args: e.Args, URL: e.URL,
		Cwd: e.Cwd, CwdAssumed: !e.CwdVerified,
		Env: e.Env, DefinedVariables: e.EntryEnv, StarterEnv: e.ClientEnv,
		Audit: e.Audit, Foreign: e.Foreign, Source: describeSource(e, unasked),
	}
}
