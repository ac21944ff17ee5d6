package mcp

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/foreign"
)

// resolutions returns the entry under each set of rules that was tried.
func (s *Server) resolutions() []*Server {
	return slices.DeleteFunc([]*Server{s, s.InEntryCwd, s.InOwnCwd, s.OtherPythonPath}, func(one *Server) bool { return one == nil })
}

// ForeignText returns all that references brought in: the client's, and those of wrappers and runners.
func (s *Server) ForeignText() *foreign.Ledger {
	all := &foreign.Ledger{}
	all.Merge(s.Entry.Foreign)
	for _, one := range s.resolutions() {
		all.Merge(one.Foreign)
	}
	return all
}

// NamesNotFound returns the names that the launch asks for and that nothing on disk bears out.
func (s *Server) NamesNotFound() string {
	var names []string
	for _, one := range s.resolutions() {
		names = append(names, one.Detail)
		for _, c := range one.Commands {
			if c.Program == nil {
				names = append(names, c.Name)
			}
		}
		for _, im := range append(slices.Clone(one.Needs), one.Main) {
			if im != nil && im.Found == nil {
				names = append(names, im.Module)
			}
		}
		if p := one.Package; p != nil {
			// Only its name and version are confirmed by a package that is at hand.
			names = append(names, p.URL, p.Ref)
			if p.Dist == nil && p.NPM == nil {
				names = append(names, p.Name, p.Version)
			}
		}
		// The audit names the flags of a command string that is not the entry's own.
		if one.Shell != nil && !slices.Contains(s.Entry.Args, one.Shell.Text) {
			names = append(names, one.Shell.Text)
		}
	}
	return strings.Join(names, " ")
}
