package checkout

import (
	"errors"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/report"
)

// JudgeCommit holds the commit of what was found, which may be empty, against the wanted one.
func JudgeCommit(subject report.Message, found string, wanted Revision, next report.Message) finding.List {
	switch {
	case found == "":
		return catalogue.CommitUnknown.Unknown(
			report.Say("%s is neither source in a checkout nor a git install, so it has no commit to hold against %s.",
				subject, report.Commit(wanted.Given)),
			report.Say("compare its content instead: selfcheck fresh --source DIR"))
	case errors.Is(wanted.Err, git.ErrNoRevision):
		return catalogue.CommitUnknown.Unknown(
			report.Say("%s is at %s, and no checkout at hand knows the revision %s.",
				subject, report.Commit(found), report.Name(wanted.Given)),
			report.Say("run git fetch there, or give --expect-commit a commit hash"))
	case wanted.Err != nil:
		return finding.Unreadable(report.Say("The revision %s cannot be resolved", report.Name(wanted.Given)), wanted.Err)
	case git.SameCommit(found, wanted.Commit):
		return nil
	case !git.IsHash(wanted.Given):
		return catalogue.CommitMismatch.Fail(report.Say("%s is at %s, but %s is %s.", subject, report.Commit(found),
			report.Name(wanted.Given), report.Commit(wanted.Commit)), next)
	}
	return catalogue.CommitMismatch.Fail(report.Say("%s is at %s, not %s.", subject, report.Commit(found), report.Commit(wanted.Commit)),
		next)
}

// JudgeHead does so for code that runs from a checkout, whose state may be nil.
func JudgeHead(subject report.Message, s *git.Status, wanted Revision) finding.List {
	switch {
	case s == nil:
		return JudgeCommit(subject, "", wanted, report.Message{})
	case s.Err != nil:
		return finding.Unreadable(report.Say("The commit of %s cannot be read", report.Dir(s.Root)), s.Err)
	}
	return JudgeCommit(report.Say("%s in %s", subject, report.Dir(s.Root)),
		s.Head, wanted, report.Command("git -C %s checkout %s", report.Dir(s.Root), report.Commit(wanted.Given)))
}
