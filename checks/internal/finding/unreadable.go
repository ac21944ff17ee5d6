package finding

import (
	"context"
	"errors"
	"io/fs"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/reader/tree"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// Unreadable reports that something which the answer needs could not be read.
func Unreadable(what report.Message, err error) List {
	said := report.Say("%s: %s.", what, phrase.Fault(err))
	switch {
	case err == nil:
		return nil
	case errors.Is(err, git.ErrNoAnswer):
		return catalogue.TimedOut.Unknown(said, report.Say("see whether git status ends in that checkout, or allow a longer --timeout, such as --timeout 2m"))
	case errors.Is(err, git.ErrNoDevNull):
		return catalogue.GitUnavailable.Unknown(said, report.Say("mount /dev in this container or chroot"))
	case errors.Is(err, procinfo.ErrNoProc):
		return catalogue.Unsupported.Unknown(said, report.Say("mount it in this container or chroot: mount -t proc proc /proc"))
	case errors.Is(err, context.DeadlineExceeded):
		return catalogue.TimedOut.Unknown(said, report.Say("run again with a longer --timeout, such as --timeout 2m"))
	case errors.Is(err, files.ErrTooLarge), errors.Is(err, sandbox.ErrTooMuchOutput), errors.Is(err, tree.ErrTooManyFiles):
		return catalogue.OverLimit.Unknown(said, report.Say("check that this is the file or tree you meant, or name a smaller part of it"))
	case errors.Is(err, git.ErrOwnership):
		return catalogue.GitUnavailable.Unknown(said, report.Say("run selfcheck as the repository's owner, or add it to git's safe.directory"))
	case errors.Is(err, git.ErrNotInstalled), errors.Is(err, git.ErrFailed):
		return catalogue.GitUnavailable.Unknown(said, report.Say("make sure that git status works in that checkout"))
	case errors.Is(err, files.ErrNotRegular):
		return catalogue.Unreadable.Unknown(said, report.Say("put a regular file in its place; selfcheck reads no pipe or device"))
	case errors.Is(err, fs.ErrPermission):
		return catalogue.PermissionDenied.Unknown(said, report.Say("run selfcheck as its owner, or %s", phrase.WithSudo()))
	}
	return catalogue.Unreadable.Unknown(said, report.Say("repair it, and check again"))
}

func EachUnreadable(what report.Message, errs []error) List {
	var findings List
	for _, err := range errs[:min(len(errs), report.ListLimit)] {
		findings = append(findings, Unreadable(what, err)...)
	}
	return findings
}
