package live

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/report"
)

// judgeLoadedFiles judges files that memory shows to be loaded.
func judgeLoadedFiles(run *Running, dates FileDates) finding.List {
	changes := sortChanges(dates)
	if stale := judgeStaleFiles(run, changes, run.Master(), report.Say("files")); stale != nil {
		return stale
	}
	return append(judgeDoubtfulFiles(run, changes), finding.EachUnreadable(report.Say("A loaded file cannot be dated"), changes.errs)...)
}

// judgeStaleFiles gives the strongest failure that the changes support, or nil. loader is to be restarted for files that are gone.
func judgeStaleFiles(run *Running, changes fileChanges, loader *procinfo.Process, what report.Message) finding.List {
	pid := report.PID(run.Process.PID)
	proven := slices.IndexFunc(changes.differing, func(f DatedFile) bool { return f.InMemory.Outcome == FunctionDiffers })
	switch {
	case len(changes.vanished) > 0:
		return catalogue.LoadedFileGone.Fail(
			report.Say("Process %s has loaded %s that are gone: %s.", pid, what, report.List[report.File](changes.vanished)),
			Restart(run, loader))
	case len(changes.rerouted) > 0:
		return judgeMove(run, changes.rerouted[0], changes.since)
	case proven >= 0:
		file := changes.differing[proven]
		return catalogue.FunctionDiffers.Fail(
			report.Join(" ", report.Say("Process %s holds other code than %s: %s differs.", pid, report.File(file.Path),
				report.Name(file.InMemory.Name)), describeFurther(changes, file)),
			Restart(run, changes.since))
	case len(changes.differing) > 0:
		file := changes.differing[0]
		return catalogue.LikelyStaleConstant.Fail(
			report.Join(" ", report.Say("Process %s has another value for %s than %s, which changed after %s.", pid,
				report.Name(file.InMemory.Name), report.File(file.Path), since(run, changes.since)), describeFurther(changes, file)),
			Restart(run, changes.since))
	case len(changes.newer) > 0:
		return catalogue.LikelyStaleModule.Fail(
			report.Say("%s changed after %s.", report.List[report.Path](changes.newer), since(run, changes.since)),
			report.Join("; ", Restart(run, changes.since), suggestMemory(run)))
	}
	return nil
}

// describeFurther lists the stale files besides the one that a finding is about.
func describeFurther(changes fileChanges, first DatedFile) report.Message {
	var paths []string
	for _, file := range changes.differing {
		if file.Path != first.Path {
			paths = append(paths, file.Path)
		}
	}
	paths = append(paths, changes.newer...)
	return phrase.When(len(paths) > 0, report.Say("Also changed: %s.", report.List[report.File](paths)))
}

// judgeDoubtfulFiles reports the files that can be shown neither stale nor current, or nil.
func judgeDoubtfulFiles(run *Running, changes fileChanges) finding.List {
	doubtful := report.List[report.Path](changes.doubtful)
	switch {
	case len(changes.alike) > 0:
		return catalogue.TopLevelUnverified.Unknown(
			report.Say("%s may have been written after process %s loaded it. Its functions and constants are as in memory, which cannot show the rest of the top level.",
				report.List[report.File](changes.alike), report.PID(run.Process.PID)),
			report.Say("unless you know that the content is what it loaded, %s", Restart(run, changes.since)))
	case len(changes.doubtful) == 0:
		return nil
	case run.MasterKnown:
		return catalogue.ForkAgeUnknown.Unknown(
			report.Say("%s changed after %s, but before the workers were forked. If the master had loaded it, they hold the old code.",
				doubtful, since(run, run.Master())),
			report.Join("; ", Restart(run, run.Master()), suggestMemory(run)))
	}
	return catalogue.ForkAgeUnknown.Unknown(
		report.Say("Process %s was forked from one that is gone, so it cannot be told whether its code was loaded before the last change to %s.",
			report.PID(run.Process.PID), doubtful),
		report.Join("; ", report.Say("start it without daemonizing, and check again"), suggestMemory(run)))
}

// judgeListedFiles judges code of which it is not known what is loaded.
func judgeListedFiles(run *Running, dates FileDates) finding.List {
	switch changes := sortChanges(dates); {
	case len(changes.rerouted) > 0:
		return judgeMove(run, changes.rerouted[0], changes.since)
	case len(changes.newer) > 0:
		return catalogue.LikelyStaleCode.Fail(
			report.Say("%s changed after %s.", report.List[report.File](changes.newer), since(run, changes.since)), Restart(run, changes.since))
	default:
		return append(judgeDoubtfulFiles(run, changes), finding.EachUnreadable(report.Say("Its code cannot all be dated"), changes.errs)...)
	}
}
