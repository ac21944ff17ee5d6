package launch

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/launcher"
)

// auditShell replaces the one item for a shell's command string by those of its
// words. The shell expands what the starter leaves alone.
func auditShell(r *core.Readers, l Launch, shell *launcher.ShellText) []audit.Item {
	words := audit.Auditor{Secrets: audit.NewSecrets(r.Hide)}
	words.Arguments(shell.Words, audit.AsWritten)
	position := slices.Index(l.Args, shell.Text) + 1
	isText := func(item audit.Item) bool { return position > 0 && item.Position == position }
	items := slices.Clone(l.Audit)
	if i := slices.IndexFunc(items, isText); i >= 0 {
		whole := &items[i]
		// What the starter fills in looks hardcoded to the shell, so the starter's view stands.
		left := func(ref audit.Reference) bool {
			return ref.Literal || ref.Unset && strings.Contains(shell.Text, "${"+ref.Variable+"}")
		}
		if filled := slices.DeleteFunc(slices.Clone(whole.References), left); len(filled) > 0 {
			whole.References = filled
			return items
		}
	}
	for _, item := range words.Items {
		for i, ref := range item.References {
			item.References[i].Unset = slices.Contains(shell.Unset, ref.Variable) && !strings.Contains(shell.Text, ref.Variable+":-")
		}
	}
	return append(slices.DeleteFunc(items, isText), words.Items...)
}
