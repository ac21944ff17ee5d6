package checkout

import (
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/report"
)

// ShowGit describes a checkout, which may be nil.
func ShowGit(s *git.Status) []report.Evidence {
	if s == nil {
		return nil
	}
	if s.Err != nil {
		return []report.Evidence{report.Fact("git", report.Say("unavailable: %s", phrase.Reason(s.Err)))}
	}
	head, state := report.Say("%s", report.Commit(s.Head)), report.Say("clean")
	if s.Head == "" {
		head = report.Say("no commit yet")
	}
	if s.Branch != "" {
		head = report.Say("%s on %s", head, report.Name(s.Branch))
	} else {
		head = report.Say("%s, detached", head)
	}
	if len(s.Modified)+len(s.Untracked) > 0 {
		state = report.Say("dirty (%s changed, %s untracked)", report.Number(len(s.Modified)), report.Number(len(s.Untracked)))
	}
	return []report.Evidence{report.Fact("git", report.Say("%s, %s", head, state))}
}

// Describe names a directory with its commit, when that is known.
func Describe(root string, s *git.Status) report.Message {
	if s == nil || s.Head == "" {
		return report.Say("%s", report.Dir(root))
	}
	return report.Say("%s (%s)", report.Dir(root), report.Commit(s.Head))
}
