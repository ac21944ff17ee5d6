package phrase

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

// knownErrors have texts that are the program's or the system's own, with no input in them.
var knownErrors = []error{
	files.ErrTooLarge, files.ErrNotRegular, sandbox.ErrTooMuchOutput, sandbox.ErrStub, tree.ErrTooManyFiles,
	git.ErrNotInstalled, git.ErrOwnership, git.ErrFailed, git.ErrNoRevision, git.ErrNoDevNull,
	procinfo.ErrGone, procinfo.ErrZombie, procinfo.ErrReplaced, procinfo.ErrUnsupported, procinfo.ErrWiped, procinfo.ErrNoProc,
	pymem.ErrNotPython, pymem.ErrUnknownVersion, pymem.ErrUnstable, pymem.ErrUnsupported,
}

// Reason words an error without quoting it, since errors quote their input.
func Reason(err error) report.Message {
	switch {
	case errors.Is(err, git.ErrNoAnswer):
		return report.Say("%s", report.Name(git.ErrNoAnswer.Error()))
	case errors.Is(err, context.DeadlineExceeded):
		return report.Say("it took longer than --timeout allows")
	case errors.Is(err, fs.ErrPermission):
		return report.Say("permission denied")
	case files.Absent(err):
		return report.Say("it does not exist")
	case errors.Is(err, syscall.ELOOP):
		return report.Say("its links loop, or exceed the limit of 40")
	}
	for _, known := range knownErrors {
		if errors.Is(err, known) {
			return report.Say("%s", report.Name(known.Error()))
		}
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return report.Say("%s", report.Name(errno.Error()))
	}
	return report.Say("an unexpected error")
}

// Fault names the file that an error is about, and what is wrong with it.
func Fault(err error) report.Message {
	if syntax, ok := errors.AsType[*files.SyntaxError](err); ok {
		return report.Say("%s is not %s", Line(syntax.Path, syntax.Line), report.Name(syntax.Want))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return report.Say("%s cannot be read: %s", report.Path(failed.Path), Reason(err))
	}
	return Reason(err)
}
