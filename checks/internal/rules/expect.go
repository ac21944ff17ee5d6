package rules

import (
	"errors"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
)

// ExpectVersion holds the version of what was found, which may be empty, against the wanted one.
func ExpectVersion(subject message, version, wanted string) Findings {
	switch {
	case wanted == "" || executable.Equals(version, wanted):
		return nil
	case version == "":
		return versionUnknown.unknown(
			say("Nothing states the version of %s, so it cannot be held against %s.", subject, name(wanted)),
			say("check the place with --expect instead"))
	}
	return versionMismatch.fail(
		say("%s is version %s, not %s.", subject, name(version), name(wanted)),
		say("install %s there, or correct --expect-version", name(wanted)))
}

// expectCommit holds the commit of what was found, which may be empty, against the wanted one.
func expectCommit(subject message, found string, wanted gather.Revision, next message) Findings {
	switch {
	case found == "":
		return commitUnknown.unknown(
			say("%s is neither source in a checkout nor a git install, so it has no commit to hold against %s.", subject, commit(wanted.Given)),
			say("compare its content instead: selfcheck fresh --source DIR"))
	case errors.Is(wanted.Err, git.ErrNoRevision):
		return commitUnknown.unknown(
			say("%s is at %s, and no checkout at hand knows the revision %s.", subject, commit(found), name(wanted.Given)),
			say("run git fetch there, or give --expect-commit a commit hash"))
	case wanted.Err != nil:
		return Unreadable(say("The revision %s cannot be resolved", name(wanted.Given)), wanted.Err)
	case git.SameCommit(found, wanted.Commit):
		return nil
	case !git.IsHash(wanted.Given):
		return commitMismatch.fail(say("%s is at %s, but %s is %s.", subject, commit(found), name(wanted.Given), commit(wanted.Commit)), next)
	}
	return commitMismatch.fail(say("%s is at %s, not %s.", subject, commit(found), commit(wanted.Commit)), next)
}

// ImportCommit holds the commit of a module that was found against the wanted one.
func ImportCommit(im *gather.Import, wanted gather.Revision) Findings {
	if owner := im.Found.Owner; im.Git == nil && owner != nil {
		return InstalledCommit(owner, nil, wanted)
	}
	return CheckoutCommit(say("%s", module(im.Module)), im.Git, wanted)
}

// CheckoutCommit does so for code that runs from a checkout, whose state may be nil.
func CheckoutCommit(subject message, s *git.Status, wanted gather.Revision) Findings {
	switch {
	case s == nil:
		return expectCommit(subject, "", wanted, message{})
	case s.Err != nil:
		return Unreadable(say("The commit of %s cannot be read", dir(s.Root)), s.Err)
	}
	return expectCommit(say("%s in %s", subject, dir(s.Root)), s.Head, wanted, say("git -C %s checkout %s", quoted(dir(s.Root)), commit(wanted.Given)))
}

// InstalledCommit does so for an installed copy. One that records no commit
// is compared with its source by content, so the source's commit stands for it.
func InstalledCommit(d *dist.Dist, source *gather.Source, wanted gather.Revision) Findings {
	if d.Commit == "" && source != nil {
		return CheckoutCommit(say("The source of %s", name(d.Name)), source.Git, wanted)
	}
	return expectCommit(say("The installed %s", name(d.Name)), d.Commit, wanted, say("install it again from that commit"))
}
