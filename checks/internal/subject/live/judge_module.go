package live

import (
	"cmp"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// JudgeModule judges whether a process holds the module that is on disk. noLaunch
// says why no new interpreter could be asked, if none could.
func JudgeModule(m *LoadedModule, noLaunch finding.List) finding.List {
	p := m.Running.Process
	if m.Running.Elsewhere {
		return process.OtherFilesystem(p)
	}
	held := m.Holding()
	if proven := judgeHolding(m, held); proven != nil {
		return proven
	}
	switch {
	case m.freshAnswered() && m.InMemory.FailedSearch != nil:
		noLaunch = interpreter.Judge(m.InMemory.FailedSearch)
	case m.Fresh != nil:
		noLaunch = interpreter.Judge(m.Fresh.Interpreter)
	}
	findings := slices.Concat(judgeDates(m, held), noLaunch)
	switch missing := m.freshAnswered() && m.Fresh.Found == nil; {
	case missing && p.Memory == nil:
		return process.NoMemory(p,
			report.Say("A new interpreter does not find %s, and it cannot be told whether the application does", report.Module(m.Name)))
	case missing && !held.Loaded && !held.Findable:
		return finding.CauseOr(findings, imports.Judge(m.Fresh, nil))
	}
	return findings
}

// WithoutRepeats drops those findings about a module that only repeat what Running has found.
func WithoutRepeats(run *Running, findings finding.List) finding.List {
	return slices.DeleteFunc(findings, func(anomaly report.Anomaly) bool {
		followsFromMove := len(run.Moves) > 0 && strings.HasPrefix(anomaly.Code, "likely-")
		mountsReported := catalogue.Code(anomaly.Code) == catalogue.OtherMounts && run.Process.Interprets()
		return followsFromMove || mountsReported
	})
}

// judgeHolding reports what memory proves.
func judgeHolding(m *LoadedModule, held Holding) finding.List {
	run := m.Running
	pid, subject, next := report.PID(run.Process.PID), report.Module(m.Name), Restart(run, run.Master())
	switch {
	case held.PlaceholderType != "":
		return catalogue.PlaceholderModule.Fail(
			report.Say("In process %s, %s is not the module but a placeholder of type %s.", pid, report.Module(held.PlaceholderFor),
				report.Name(held.PlaceholderType)),
			report.Say("see whether it imports at all with %s; then %s", report.Command("selfcheck import %s", subject), next))
	case held.OtherFile != "":
		return catalogue.LiveOriginDiffers.Fail(
			report.Say("Process %s has %s from %s, but a new interpreter loads %s.", pid, subject,
				describeCopy(held.File, held.Version), describeCopy(held.OtherFile, held.NewVersion)), next)
	case held.NewVersion != "":
		return catalogue.LiveVersionDiffers.Fail(
			report.Say("Process %s holds %s %s, but %s is now %s.", pid, subject, report.Version(held.Version), report.Path(held.File),
				report.Version(held.NewVersion)),
			Restart(run, cmp.Or(m.Dates.Loader, run.Master())))
	case held.Unreachable:
		c := m.Fresh.Deciding().Loads
		return catalogue.NotOnLivePath.Fail(
			report.Say("Process %s cannot import %s. A new interpreter finds %s through %s, which was not in effect when %s.",
				pid, subject, imports.DescribeWhere(c), imports.DescribeRoute(c), startOf(run)), next)
	}
	return nil
}

func startOf(run *Running) report.Message {
	if master := run.Master(); master.PID != run.Process.PID {
		return report.Say("its master, process %s, started", report.PID(master.PID))
	}
	return report.Say("it started")
}

func judgeDates(m *LoadedModule, held Holding) finding.List {
	run, changes := m.Running, sortChanges(m.Dates)
	pid, subject, proof := report.PID(run.Process.PID), report.Module(m.Name), suggestMemory(run)
	if stale := judgeStaleFiles(run, changes, cmp.Or(m.Dates.Loader, run.Master()), report.Say("files of %s", subject)); stale != nil {
		return stale
	}
	switch {
	case m.Dates.NewHook != "":
		return catalogue.LikelyStalePath.Fail(
			report.Say("%s, which leads to %s, was written after %s.", report.Path(m.Dates.NewHook), subject, since(run, run.Master())),
			report.Join("; ", Restart(run, run.Master()), proof))
	case held.ChangedSite != "":
		return catalogue.LikelyStalePath.Fail(
			report.Say("Process %s has %s from %s, which a new interpreter does not find. %s changed after %s, as by an uninstall.",
				pid, subject, report.Path(held.File), report.Path(held.ChangedSite), since(run, run.Master())),
			report.Say("install it again, unless the application adds it to the path itself; then %s", Restart(run, run.Master())))
	}
	if doubts := judgeDoubtfulFiles(run, changes); doubts != nil {
		return doubts
	}
	if len(changes.shrunk) > 0 {
		return process.NoMemory(run.Process,
			report.Say("%s is searched before the %s on disk, and may have lost a copy after %s. It cannot be told which one is loaded",
				report.Dir(changes.shrunk[0]), subject, since(run, run.Master())))
	}
	return finding.EachUnreadable(report.Say("A file of %s cannot be dated", subject), changes.errs)
}
