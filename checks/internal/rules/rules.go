// Package rules turns facts into findings. A rule reads no file and starts no
// program, and a root cause hides its own symptoms.
package rules

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/reader/tree"
	"selfcheck/internal/files"
	"selfcheck/report"
)

type (
	// Findings is what a rule has to say, the root cause first.
	Findings = []report.Anomaly
	message  = report.Message
	path     = report.Path
	dir      = report.Dir
	name     = report.Name
	module   = report.Module
	number   = report.Number
	commit   = report.Commit
)

var (
	say    = report.Say
	join   = report.Join
	quoted = report.Quoted
	when   = evidence.When
)

func (c code) at(severity report.Severity, what, next message) Findings {
	return Findings{{Code: string(c), Severity: severity, Message: what, Hint: next}}
}

func (c code) fail(what, next message) Findings    { return c.at(report.SeverityError, what, next) }
func (c code) warn(what, next message) Findings    { return c.at(report.SeverityWarning, what, next) }
func (c code) unknown(what, next message) Findings { return c.at(report.SeverityUnknown, what, next) }

// failUnless fails, or only warns when there is an excuse.
func (c code) failUnless(excused bool, what, next message) Findings {
	if excused {
		return c.warn(what, next)
	}
	return c.fail(what, next)
}

// Decisive reports whether the findings already keep the assertion from passing.
func Decisive(findings Findings) bool {
	for _, finding := range findings {
		if finding.Severity != report.SeverityWarning {
			return true
		}
	}
	return false
}

// causeOr returns the root cause if there is a decisive one, and else adds the symptom.
func causeOr(cause, symptom Findings) Findings {
	if Decisive(cause) {
		return cause
	}
	return append(cause, symptom...)
}

// Unreadable reports that something which the answer needs could not be read.
func Unreadable(what message, err error) Findings {
	said := say("%s: %s.", what, evidence.Fault(err))
	switch {
	case err == nil:
		return nil
	case errors.Is(err, git.ErrNoAnswer):
		return timedOut.unknown(said, say("see whether git status ends in that checkout, or allow a longer --timeout, such as --timeout 2m"))
	case errors.Is(err, git.ErrNoDevNull):
		return gitUnavailable.unknown(said, say("mount /dev in this container or chroot"))
	case errors.Is(err, procinfo.ErrNoProc):
		return unsupported.unknown(said, say("mount it in this container or chroot: mount -t proc proc /proc"))
	case errors.Is(err, context.DeadlineExceeded):
		return timedOut.unknown(said, say("run again with a longer --timeout, such as --timeout 2m"))
	case errors.Is(err, files.ErrTooLarge), errors.Is(err, sandbox.ErrTooMuchOutput), errors.Is(err, tree.ErrTooManyFiles):
		return overLimit.unknown(said, say("check that this is the file or tree you meant, or name a smaller part of it"))
	case errors.Is(err, git.ErrOwnership):
		return gitUnavailable.unknown(said, say("run selfcheck as the repository's owner, or add it to git's safe.directory"))
	case errors.Is(err, git.ErrNotInstalled), errors.Is(err, git.ErrFailed):
		return gitUnavailable.unknown(said, say("make sure that git status works in that checkout"))
	case errors.Is(err, files.ErrNotRegular):
		return unreadable.unknown(said, say("put a regular file in its place; selfcheck reads no pipe or device"))
	case errors.Is(err, fs.ErrPermission):
		return permissionDenied.unknown(said, say("run selfcheck as its owner, or with sudo"))
	}
	return unreadable.unknown(said, say("repair it, and check again"))
}

func eachUnreadable(what message, errs []error) Findings {
	var findings Findings
	for _, err := range errs[:min(len(errs), report.ListLimit)] {
		findings = append(findings, Unreadable(what, err)...)
	}
	return findings
}

// ProfilePathMissing reports a path in a profile that leads nowhere.
func ProfilePathMissing(key, missing string, profile message) Findings {
	return profilePathMissing.fail(
		say("%s names %s as %s, and it does not exist.", profile, dir(missing), name(key)),
		say("create it, correct the profile, or pass --%s", name(key)))
}

// Crashed reports a fault in selfcheck itself, at a place in its own source.
func Crashed(where string) Findings {
	return internalError.unknown(say("selfcheck failed in %s.", name(where)), say("report this pack to the maintainers of selfcheck"))
}

// OutOfTime reports a check that did not end by itself.
func OutOfTime() Findings {
	return Unreadable(say("The check did not finish"), context.DeadlineExceeded)
}

// CutShort is OutOfTime for a check that can say whether it was waiting for git.
func CutShort(byGit bool) Findings {
	if byGit {
		return Unreadable(say("The check did not finish"), git.ErrNoAnswer)
	}
	return OutOfTime()
}

// Proven keeps the failures, for when what else could not be established has been said.
func Proven(findings Findings) Findings {
	return slices.DeleteFunc(findings, func(finding report.Anomaly) bool { return finding.Severity != report.SeverityError })
}

// lowered takes the sting out of failures that rest on a guess.
func lowered(findings Findings, to report.Severity) Findings {
	for i := range findings {
		if findings[i].Severity == report.SeverityError {
			findings[i].Severity = to
		}
	}
	return findings
}

func parenthesised(m message) message {
	if m.Empty() {
		return m
	}
	return say("(%s)", m)
}
