package mcp

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/mcpconfig"
)

// auditShell replaces the one item for a shell's command string by those of its
// words. The shell expands what the client leaves alone.
func (s *Server) auditShell() {
	if s.Shell == nil {
		return
	}
	var items []mcpconfig.Item
	items, s.Secrets = mcpconfig.AuditArguments(s.Shell.Words)
	position := slices.Index(s.Entry.Args, s.Shell.Text) + 1
	isText := func(item mcpconfig.Item) bool { return position > 0 && item.Position == position }
	s.Entry.Audit = slices.Clone(s.Entry.Audit)
	if i := slices.IndexFunc(s.Entry.Audit, isText); i >= 0 {
		whole := &s.Entry.Audit[i]
		// What the client fills in looks hardcoded to the shell, so the client's view stands.
		left := func(ref mcpconfig.Reference) bool {
			return ref.Literal || ref.Unset && strings.Contains(s.Shell.Text, "${"+ref.Variable+"}")
		}
		if filled := slices.DeleteFunc(slices.Clone(whole.References), left); len(filled) > 0 {
			whole.References = filled
			return
		}
	}
	for _, item := range items {
		for i, ref := range item.References {
			item.References[i].Unset = slices.Contains(s.Shell.Unset, ref.Variable) && !strings.Contains(s.Shell.Text, ref.Variable+":-")
		}
	}
	s.Entry.Audit = append(slices.DeleteFunc(s.Entry.Audit, isText), items...)
}
