package live

import (
	"cmp"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// JudgeRunning judges whether a process still runs the files that it was started from.
func JudgeRunning(run *Running) finding.List {
	if len(run.Moves) > 0 {
		return judgeMove(run, run.Moves[0], run.Master())
	}
	unlisted := process.Unseen(report.Say("The code that process %s has mapped cannot be listed", report.PID(run.Process.PID)),
		run.ImagesErr)
	return slices.Concat(judgeImages(run), unlisted, judgeScript(run))
}

func judgeScript(run *Running) finding.List {
	var findings finding.List
	if !files.Absent(run.Script.Err) {
		findings = finding.Unreadable(report.Say("The script cannot be dated"), run.Script.Err)
	}
	switch next := Restart(run, run.Master()); {
	case run.Script.Compared:
	case files.Absent(run.Script.Err):
		return catalogue.LoadedFileGone.Fail(
			report.Say("Process %s runs the script %s, which is gone.", report.PID(run.Process.PID), report.File(run.Script.Path)), next)
	case isAfter(run.Script.Changed, run.Master().Start):
		return catalogue.LikelyStaleScript.Fail(
			report.Say("%s changed at %s, after %s.", report.File(run.Script.Path), report.Time(run.Script.Changed),
				since(run, run.Master())), next)
	case run.Script.Lost:
		findings = append(findings, catalogue.NothingToCompare.Unknown(
			report.Say("The script of process %s is not in its directory, %s. It was deleted, or the process has changed directory.",
				report.PID(run.Process.PID), report.Dir(run.Process.Cwd)),
			report.Say("start it with the script's absolute path"))...)
	case run.Script.Hidden:
		findings = append(findings, catalogue.NothingToCompare.Unknown(
			report.Say("Process %s has replaced its arguments with a title, so its script cannot be found.",
				report.PID(run.Process.PID)),
			report.Say("hold its start, %s, against your last change yourself, or start it with no title",
				report.Time(run.Process.Start)))...)
	case run.Elsewhere && run.Process.Interprets():
		findings = append(findings, process.OtherFilesystem(run.Process)...)
	}
	return findings
}

// since names the start that a file was held against.
func since(run *Running, first *procinfo.Process) report.Message {
	if first.PID == run.Process.PID {
		return report.Say("process %s started (%s)", report.PID(run.Process.PID), report.Time(first.Start))
	}
	return report.Say("the start of process %s (%s), the master that %s was forked from", report.PID(first.PID),
		report.Time(first.Start), report.PID(run.Process.PID))
}

// Restart says what to restart, given the first process of the lineage to have loaded the stale code.
func Restart(run *Running, first *procinfo.Process) report.Message {
	master := cmp.Or(run.Process.Master, run.Master().PID)
	if first.PID == run.Process.PID && master != run.Process.PID {
		return report.Say("replace all the workers of process %s, or restart it", report.PID(master))
	} else if first.PID == run.Process.PID {
		return report.Say("restart process %s", report.PID(run.Process.PID))
	}
	return report.Say("restart the master, process %s; new workers alone would inherit the same", report.PID(first.PID))
}

func judgeMove(run *Running, m Move, first *procinfo.Process) finding.List {
	next := Restart(run, first)
	switch {
	case m.Dir != "":
		return catalogue.LikelyStalePath.Fail(
			report.Say("The directory %s got its name after %s, so the process has its code from another.", report.Dir(m.Dir),
				since(run, first)), next)
	case m.Link == "" && m.Now == "":
		return catalogue.LoadedFileGone.Fail(
			report.Say("Process %s was started as %s, which is gone. It runs %s.", report.PID(run.Process.PID), report.File(m.Name),
				report.File(m.Was)), next)
	case m.Link == "" && m.Library:
		return catalogue.LibraryReplaced.Fail(
			report.Say("Process %s has mapped the file that is now %s, and other bytes have the name %s.",
				report.PID(run.Process.PID), report.File(m.Was), report.File(m.Name)), next)
	case m.Link == "":
		return catalogue.ProgramReplaced.Fail(
			report.Say("Process %s was started as %s. That file is now %s, and another has its name.", report.PID(run.Process.PID),
				report.File(m.Name), report.File(m.Was)), next)
	case m.Was == "":
		return catalogue.LikelyLinkMoved.Fail(
			report.Say("The link %s was made after %s. Through it, %s now leads to %s.", report.Path(m.Link), since(run, first),
				report.File(m.Name), report.File(m.Now)), next)
	}
	return catalogue.LinkMoved.Fail(
		report.Say("Process %s reached %s through the link %s, which has since moved and leads to %s.", report.PID(run.Process.PID),
			report.File(m.Was), report.Path(m.Link), report.File(m.Now)), next)
}

func judgeImages(run *Running) finding.List {
	by := map[procinfo.ImageState][]string{}
	kind := map[procinfo.ImageState]catalogue.Code{}
	for _, image := range run.Images {
		by[image.State] = append(by[image.State], image.Path)
		if image.Exe {
			kind[image.State] = catalogue.ProgramReplaced
		} else if kind[image.State] == "" {
			kind[image.State] = catalogue.LibraryReplaced
		}
	}
	var findings finding.List
	pid, next := report.PID(run.Process.PID), Restart(run, run.Master())
	for _, state := range []procinfo.ImageState{procinfo.Replaced, procinfo.Gone, procinfo.Overwritten, procinfo.Unverified} {
		switch listed := report.List[report.File](by[state]); {
		case len(by[state]) == 0:
		case state == procinfo.Replaced:
			findings = append(findings, kind[state].Fail(
				report.Say("Process %s runs old code: other bytes have replaced %s.", pid, listed), next)...)
		case state == procinfo.Gone:
			findings = append(findings, catalogue.LoadedFileGone.Fail(
				report.Say("Process %s runs code that has been deleted: %s.", pid, listed), next)...)
		case state == procinfo.Overwritten:
			findings = append(findings, catalogue.LikelyOverwritten.Fail(
				report.Say("%s was written in place after %s.", listed, since(run, run.Master())), next)...)
		default:
			findings = append(findings, catalogue.ReplacementUnverified.Unknown(
				report.Say("%s was replaced while process %s had it mapped, and the old bytes cannot be read to compare.", listed, pid),
				report.Say("%s, or check again %s", next, phrase.WithSudo()))...)
		}
	}
	return findings
}
