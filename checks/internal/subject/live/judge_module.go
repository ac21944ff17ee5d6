package live

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// JudgeModule judges whether a process holds the module that is on disk. noLaunch
// says why no new interpreter could be asked, if none could.
func JudgeModule(h *LoadedModule, noLaunch finding.List) finding.List {
	if h.New != nil {
		noLaunch = interpreter.Judge(h.New.Interpreter)
	}
	if h.Elsewhere {
		return process.OtherFilesystem(h.Process)
	}
	if proven := heldCode(h); proven != nil {
		return proven
	}
	findings := slices.Concat(heldFiles(h), noLaunch)
	switch missing := h.New != nil && h.New.Err == nil && h.New.Found == nil; {
	case missing && h.Memory == nil:
		return process.NoMemory(h.Process, report.Say("A new interpreter does not find %s, and it cannot be told whether the application does", report.Module(h.Module)))
	case missing && !h.Loaded && !h.Findable:
		return finding.CauseOr(findings, imports.Judge(h.New, nil))
	}
	return findings
}

// WithoutRepeats drops those findings about a module that only repeat what Running has found.
func WithoutRepeats(u *Running, findings finding.List) finding.List {
	return slices.DeleteFunc(findings, func(anomaly report.Anomaly) bool {
		return len(u.Moves) > 0 && strings.HasPrefix(anomaly.Code, "likely-") || catalogue.Code(anomaly.Code) == catalogue.OtherMounts && u.Interprets()
	})
}

// heldCode reports what memory proves.
func heldCode(h *LoadedModule) finding.List {
	pid, subject, next := report.Number(h.PID), report.Module(h.Module), Restart(h.Running, h.Master())
	switch {
	case h.Placeholder != "":
		return catalogue.PlaceholderModule.Fail(
			report.Say("In process %s, %s is not the module but a placeholder of type %s.", pid, report.Module(h.Stub), report.Name(h.Placeholder)),
			report.Say("see whether it imports at all with selfcheck import %s; then %s", subject, next))
	case h.Differs != "":
		return catalogue.LiveOriginDiffers.Fail(
			report.Say("Process %s has %s from %s, but a new interpreter loads %s.", pid, subject,
				report.Join(" ", report.Path(h.File), phrase.Parenthesised(report.Join("", report.Name(h.Version)))), report.Join(" ", report.Path(h.Differs), phrase.Parenthesised(report.Join("", report.Name(h.NewVersion))))), next)
	case h.NewVersion != "":
		return catalogue.LiveVersionDiffers.Fail(report.Say("Process %s holds %s %s, but %s is now %s.", pid, subject, report.Name(h.Version), report.Path(h.File), report.Name(h.NewVersion)),
			Restart(h.Running, cmp.Or(h.Loader, h.Master())))
	case h.Unreachable:
		c := h.New.Deciding().Loads
		return catalogue.NotOnLivePath.Fail(
			report.Say("Process %s cannot import %s. A new interpreter finds %s through %s, which was not in effect when %s.",
				pid, subject, imports.DescribeWhere(c), imports.DescribeRoute(c), startOf(h)), next)
	}
	return nil
}

func startOf(h *LoadedModule) report.Message {
	if master := h.Master(); master.PID != h.PID {
		return report.Say("its master, process %s, started", report.Number(master.PID))
	}
	return report.Say("it started")
}

func heldFiles(h *LoadedModule) finding.List {
	pid, subject := report.Number(h.PID), report.Module(h.Module)
	var proof report.Message
	if h.Memory == nil && errors.Is(h.MemoryErr, fs.ErrPermission) {
		proof = report.Say("or, to see what it really has loaded, %s", process.DescribeMemoryAccess(h.Process))
	}
	switch {
	case len(h.Vanished) > 0:
		return catalogue.LoadedFileGone.Fail(report.Say("Process %s has loaded files of %s that are gone: %s.", pid, subject, report.List[report.File](h.Vanished)), Restart(h.Running, cmp.Or(h.Loader, h.Master())))
	case len(h.Rerouted) > 0:
		return moved(h.Running, h.Rerouted[0], h.Since)
	case len(h.Newer) > 0:
		return catalogue.LikelyStaleModule.Fail(
			report.Say("%s changed after %s.", report.List[report.Path](h.Newer), since(h.Running, h.Since)), report.Join("; ", Restart(h.Running, h.Since), proof))
	case h.NewHook != "":
		return catalogue.LikelyStalePath.Fail(
			report.Say("%s, which leads to %s, was written after %s.", report.Path(h.NewHook), subject, since(h.Running, h.Master())), report.Join("; ", Restart(h.Running, h.Master()), proof))
	case h.ChangedSite != "":
		return catalogue.LikelyStalePath.Fail(
			report.Say("Process %s has %s from %s, which a new interpreter does not find. %s changed after %s, as by an uninstall.",
				pid, subject, report.Path(h.File), report.Path(h.ChangedSite), since(h.Running, h.Master())),
			report.Say("install it again, unless the application adds it to the path itself; then %s", Restart(h.Running, h.Master())))
	case len(h.Doubtful) > 0 && h.MasterKnown:
		return catalogue.ForkAgeUnknown.Unknown(
			report.Say("%s changed after %s, but before the workers were forked. If the master had loaded it, they hold the old code.", report.List[report.Path](h.Doubtful), since(h.Running, h.Master())),
			report.Join("; ", Restart(h.Running, h.Master()), proof))
	case len(h.Doubtful) > 0:
		return catalogue.ForkAgeUnknown.Unknown(
			report.Say("Process %s was forked from one that is gone, so it cannot be told whether %s was loaded before the last change to %s.", pid, subject, report.List[report.Path](h.Doubtful)),
			report.Join("; ", report.Say("start it without daemonizing, and check again"), proof))
	}
	if len(h.Shrunk) > 0 {
		return process.NoMemory(h.Process, report.Say("%s is searched before the %s on disk, and may have lost a copy after %s. It cannot be told which one is loaded",
			report.Dir(h.Shrunk[0]), subject, since(h.Running, h.Master())))
	}
	return finding.EachUnreadable(report.Say("A file of %s cannot be dated", subject), h.Errs)
}
