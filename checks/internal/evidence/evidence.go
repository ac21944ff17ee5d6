// Package evidence puts facts into words, without judging them. Its keys are
// part of the JSON contract.
package evidence

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/reader/tree"
	"selfcheck/internal/files"
	"selfcheck/report"
)

type (
	facts   = []report.Evidence
	message = report.Message
	path    = report.Path
	dir     = report.Dir
	name    = report.Name
	module  = report.Module
	number  = report.Number
)

var (
	say  = report.Say
	join = report.Join
	fact = report.Fact
)

// knownErrors have texts that are the program's or the system's own, with no input in them.
var knownErrors = []error{
	files.ErrTooLarge, files.ErrNotRegular, sandbox.ErrTooMuchOutput, tree.ErrTooManyFiles,
	git.ErrNotInstalled, git.ErrOwnership, git.ErrFailed, git.ErrNoRevision, git.ErrNoDevNull,
	procinfo.ErrGone, procinfo.ErrZombie, procinfo.ErrReplaced, procinfo.ErrUnsupported, procinfo.ErrWiped, procinfo.ErrNoProc,
	pymem.ErrNotPython, pymem.ErrUnknownVersion, pymem.ErrUnstable, pymem.ErrUnsupported,
}

// Reason words an error without quoting it, since errors quote their input.
func Reason(err error) message {
	switch {
	case errors.Is(err, git.ErrNoAnswer):
		return say("%s", name(git.ErrNoAnswer.Error()))
	case errors.Is(err, context.DeadlineExceeded):
		return say("it took longer than --timeout allows")
	case errors.Is(err, fs.ErrPermission):
		return say("permission denied")
	case files.Absent(err):
		return say("it does not exist")
	case errors.Is(err, syscall.ELOOP):
		return say("its links loop, or exceed the limit of 40")
	}
	for _, known := range knownErrors {
		if errors.Is(err, known) {
			return say("%s", name(known.Error()))
		}
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return say("%s", name(errno.Error()))
	}
	return say("an unexpected error")
}

// Fault names the file that an error is about, and what is wrong with it.
func Fault(err error) message {
	if syntax, ok := errors.AsType[*files.SyntaxError](err); ok {
		return say("%s is not %s", Line(syntax.Path, syntax.Line), name(syntax.Want))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return say("%s cannot be read: %s", path(failed.Path), Reason(err))
	}
	return Reason(err)
}

// Line names a line of a file, or the whole file for line 0.
func Line(file string, line int) message {
	if line == 0 {
		return say("%s", path(file))
	}
	return say("%s, line %s", path(file), number(line))
}

// Git describes a checkout, which may be nil.
func Git(s *git.Status) facts {
	if s == nil {
		return nil
	}
	if s.Err != nil {
		return facts{fact("git", say("unavailable: %s", Reason(s.Err)))}
	}
	head, state := say("%s", report.Commit(s.Head)), say("clean")
	if s.Head == "" {
		head = say("no commit yet")
	}
	if s.Branch != "" {
		head = say("%s on %s", head, name(s.Branch))
	} else {
		head = say("%s, detached", head)
	}
	if len(s.Modified)+len(s.Untracked) > 0 {
		state = say("dirty (%s changed, %s untracked)", number(len(s.Modified)), number(len(s.Untracked)))
	}
	return facts{fact("git", say("%s, %s", head, state))}
}

// Checkout names a directory with its commit, when that is known.
func Checkout(root string, s *git.Status) message {
	if s == nil || s.Head == "" {
		return say("%s", dir(root))
	}
	return say("%s (%s)", dir(root), report.Commit(s.Head))
}

// few shows the first items of a list under one key, and then the total.
func few[T any](items []T, describe func(T) report.Evidence) facts {
	const limit = 2 * report.ListLimit
	var shown facts
	for _, item := range items[:min(len(items), limit)] {
		shown = append(shown, describe(item))
	}
	if len(items) > limit {
		shown = append(shown, fact("more", say("... (%s in all)", number(len(items)))))
	}
	return shown
}

var when = When

// When returns m, or else a message that is left out.
func When(condition bool, m message) message {
	if condition {
		return m
	}
	return message{}
}
