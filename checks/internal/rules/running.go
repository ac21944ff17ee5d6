package rules

import (
	"slices"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/report"
)

// Running judges whether a process still runs the files that it was started from.
func Running(u *gather.Running) Findings {
	if len(u.Moves) > 0 {
		return moved(u, u.Moves[0], u.Master())
	}
	findings := slices.Concat(images(u), unseen(say("The code that process %s has mapped cannot be listed", number(u.PID)), u.ImagesErr),
		Unreadable(say("The script cannot be dated"), u.ScriptErr))
	switch {
	case u.ScriptGone:
		findings = append(findings, loadedFileGone.fail(say("Process %s runs the script %s, which is gone.", number(u.PID), report.File(u.Script)), restart(u, u.Master()))...)
	case !u.ScriptChanged.IsZero():
		findings = append(findings, likelyStaleScript.fail(
			say("%s changed at %s, after %s.", report.File(u.Script), report.Time(u.ScriptChanged), since(u, u.Master())), restart(u, u.Master()))...)
	case u.ScriptLost:
		findings = append(findings, nothingToCompare.unknown(
			say("The script of process %s is not in its directory, %s. It was deleted, or the process has changed directory.", number(u.PID), dir(u.Cwd)),
			say("start it with the script's absolute path"))...)
	case u.ScriptHidden:
		findings = append(findings, nothingToCompare.unknown(
			say("Process %s has replaced its arguments with a title, so its script cannot be found.", number(u.PID)),
			say("hold its start, %s, against your last change yourself, or start it with no title", report.Time(u.Start)))...)
	case u.Elsewhere && u.Interprets():
		findings = append(findings, otherFilesystem(u.Process)...)
	}
	return findings
}

// since names the start that a file was held against.
func since(u *gather.Running, first *procinfo.Process) message {
	if first.PID == u.PID {
		return say("process %s started (%s)", number(u.PID), report.Time(first.Start))
	}
	return say("the start of process %s (%s), the master that %s was forked from", number(first.PID), report.Time(first.Start), number(u.PID))
}

func restart(u *gather.Running, first *procinfo.Process) message {
	if first.PID == u.PID && len(u.Lineage) > 1 {
		return say("replace all the workers of process %s, or restart it", number(u.Master().PID))
	} else if first.PID == u.PID {
		return say("restart process %s", number(u.PID))
	}
	return say("restart the master, process %s; new workers alone would inherit the same", number(first.PID))
}

func moved(u *gather.Running, m gather.Move, first *procinfo.Process) Findings {
	next := restart(u, first)
	switch {
	case m.Dir != "":
		return likelyStalePath.fail(say("The directory %s got its name after %s, so the process has its code from another.", dir(m.Dir), since(u, first)), next)
	case m.Link == "" && m.Now == "":
		return loadedFileGone.fail(say("Process %s was started as %s, which is gone. It runs %s.", number(u.PID), report.File(m.Name), report.File(m.Was)), next)
	case m.Link == "" && m.Library:
		return libraryReplaced.fail(say("Process %s has mapped the file that is now %s, and other bytes have the name %s.", number(u.PID), report.File(m.Was), report.File(m.Name)), next)
	case m.Link == "":
		return programReplaced.fail(say("Process %s was started as %s. That file is now %s, and another has its name.", number(u.PID), report.File(m.Name), report.File(m.Was)), next)
	case m.Was == "":
		return likelyLinkMoved.fail(say("The link %s was made after %s. Through it, %s now leads to %s.", path(m.Link), since(u, first), report.File(m.Name), report.File(m.Now)), next)
	}
	return linkMoved.fail(
		say("Process %s reached %s through the link %s, which has since moved and leads to %s.", number(u.PID), report.File(m.Was), path(m.Link), report.File(m.Now)), next)
}

func images(u *gather.Running) Findings {
	by := map[procinfo.ImageState][]string{}
	kind := map[procinfo.ImageState]code{}
	for _, image := range u.Images {
		by[image.State] = append(by[image.State], image.Path)
		if image.Exe {
			kind[image.State] = programReplaced
		} else if kind[image.State] == "" {
			kind[image.State] = libraryReplaced
		}
	}
	var findings Findings
	pid, next := number(u.PID), restart(u, u.Master())
	for _, state := range []procinfo.ImageState{procinfo.Replaced, procinfo.Gone, procinfo.Overwritten, procinfo.Unverified} {
		switch listed := report.List[report.File](by[state]); {
		case len(by[state]) == 0:
		case state == procinfo.Replaced:
			findings = append(findings, kind[state].fail(say("Process %s runs old code: other bytes have replaced %s.", pid, listed), next)...)
		case state == procinfo.Gone:
			findings = append(findings, loadedFileGone.fail(say("Process %s runs code that has been deleted: %s.", pid, listed), next)...)
		case state == procinfo.Overwritten:
			findings = append(findings, likelyOverwritten.fail(say("%s was written in place after %s.", listed, since(u, u.Master())), next)...)
		default:
			findings = append(findings, replacementUnverified.unknown(
				say("%s was replaced while process %s had it mapped, and the old bytes cannot be read to compare.", listed, pid), say("%s, or check again with sudo", next))...)
		}
	}
	return findings
}
