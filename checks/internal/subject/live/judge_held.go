package live

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/report"
)

// judgeNamedModule is JudgeModule with what the rest of the process adds.
func judgeNamedModule(m *LoadedModule, held *HeldCode, noLaunch finding.List) finding.List {
	if i := slices.IndexFunc(held.AbsentEntries, func(e AbsentEntry) bool { return e.HasNamed }); i >= 0 {
		return judgeAbsentEntry(m.Running, held.AbsentEntries[i])
	}
	// No program of a container is run, so what memory shows as loaded is all that there is to judge.
	inContainer := len(noLaunch) > 0 && catalogue.Code(noLaunch[0].Code) == catalogue.OtherMounts && m.Running.Container != nil
	if inContainer && m.Holding().Loaded {
		noLaunch = nil
	}
	return JudgeModule(m, noLaunch)
}

// judgeHeldCode only warns where a module was named, since that decides.
func judgeHeldCode(run *Running, held *HeldCode, moduleNamed bool) finding.List {
	findings := slices.Concat(judgeLoadedFiles(run, held.Modules), judgeArchives(run, held.Archives), judgeListedFiles(run, held.Package))
	for _, entry := range held.AbsentEntries {
		if !entry.HasNamed {
			findings = append(findings, judgeAbsentEntry(run, entry)...)
		}
	}
	if held.Reinstalled != "" && len(findings) == 0 {
		findings = catalogue.LikelyStaleCode.Warn(
			report.Say("An installer changed %s after %s.", report.Dir(held.Reinstalled), since(run, run.Master())), Restart(run, run.Master()))
	}
	if moduleNamed {
		return finding.Lowered(finding.Proven(findings), report.SeverityWarning)
	}
	return findings
}

func judgeAbsentEntry(run *Running, entry AbsentEntry) finding.List {
	return catalogue.PathCachedAbsent.Fail(
		report.Say("Process %s cannot import from %s. It is on its path, but did not exist when it was first searched, and that is cached.",
			report.PID(run.Process.PID), report.Dir(entry.Path)),
		report.Say("call importlib.invalidate_caches() in the process, or %s", Restart(run, run.Master())))
}

func judgeArchives(run *Running, archives []procinfo.Image) finding.List {
	by := map[procinfo.ImageState][]string{}
	for _, archive := range archives {
		by[archive.State] = append(by[archive.State], archive.Path)
	}
	listed := func(state procinfo.ImageState) report.Value { return report.List[report.File](by[state]) }
	switch pid, next := report.PID(run.Process.PID), Restart(run, run.Master()); {
	case len(by[procinfo.Replaced]) > 0:
		return catalogue.ArchiveReplaced.Fail(
			report.Say("Process %s runs old code: other bytes have replaced %s.", pid, listed(procinfo.Replaced)), next)
	case len(by[procinfo.Gone]) > 0:
		return catalogue.LoadedFileGone.Fail(report.Say("Process %s runs code that has been deleted: %s.", pid, listed(procinfo.Gone)), next)
	case len(by[procinfo.Overwritten]) > 0:
		return catalogue.LikelyOverwritten.Fail(
			report.Say("%s was written in place after %s.", listed(procinfo.Overwritten), since(run, run.Master())), next)
	case len(by[procinfo.Unverified]) > 0:
		return catalogue.ReplacementUnverified.Unknown(
			report.Say("%s cannot be compared with what process %s has open.", listed(procinfo.Unverified), pid),
			report.Say("%s, or check again %s", next, phrase.WithSudo()))
	}
	return nil
}

// withMountsFirst puts a mount that keeps replaced code ahead of the findings. A restart of the process alone would not help.
func withMountsFirst(run *Running, mounts []CodeMount, findings finding.List) finding.List {
	var stale finding.List
	next := report.Say("restart the container; to have it follow such changes, mount the directory above")
	for _, mount := range mounts {
		what := report.Say("Process %s has %s from a mount of %s", report.PID(run.Process.PID), report.Path(mount.Point), describeMountSource(mount))
		switch mount.Successor {
		case procinfo.Replaced:
			stale = append(stale, catalogue.MountReplaced.Fail(
				report.Say("%s, which has since been replaced. The mount keeps the old one.", what), next)...)
		case procinfo.Gone, procinfo.Unverified:
			stale = append(stale, catalogue.MountReplaced.Warn(
				report.Say("%s, which has since been deleted or replaced. The mount keeps the old one.", what), next)...)
		}
	}
	if finding.Failed(stale) {
		return stale
	}
	return append(findings, stale...)
}
