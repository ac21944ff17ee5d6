package live

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/report"
)

// mayLeaveToWorkers reports whether a master shows no sign of the application, which its workers may load by themselves.
func mayLeaveToWorkers(run *Running, app *Application, want Expectations, source *SourceTree) bool {
	if run.Process.Memory == nil {
		return false
	}
	if app == nil || app.Module == "" && app.File != run.Script.Path {
		return true // such as a file of settings
	}
	outsidePlace := want.Place != nil && !liesIn(app, *want.Place)
	outsideSource := source != nil && !source.related()
	return app.Module == "" && (outsidePlace || outsideSource)
}

func liesIn(app *Application, place checkout.Place) bool {
	return app.At != nil && place.Holds(*app.At)
}

// judgeApplication holds the application, which may be nil, against what was expected.
// flagged reports that the process is already known not to pass.
func judgeApplication(run *Running, app *Application, want Expectations, flagged bool) finding.List {
	if app == nil {
		if flagged {
			return nil
		}
		return judgeNoApplication(run, want)
	}
	subject := describeApplication(run, app)
	findings := judgePlace(run, app, want)
	// A file that has changed no longer states the version that was loaded, so the lack of one is a symptom.
	if app.Version != "" || !flagged {
		findings = append(findings, checkout.JudgeVersion(subject, app.Version, want.Version)...)
	}
	switch {
	case want.Revision == nil:
		return findings
	case app.BuiltFrom != "":
		return append(findings, checkout.JudgeCommit(subject, app.BuiltFrom, *want.Revision,
			report.Say("build it from that commit, and %s", Restart(run, run.Master())))...)
	case app.Git == nil && app.Owner != nil:
		return append(findings, imports.JudgeRecordedCommit(app.Owner, *want.Revision)...)
	}
	return append(findings, checkout.JudgeHead(subject, app.Git, *want.Revision)...)
}

func judgeNoApplication(run *Running, want Expectations) finding.List {
	pid := report.PID(run.Process.PID)
	switch {
	case want.Place != nil && run.Process.Memory != nil:
		return catalogue.UnexpectedOrigin.Fail(report.Say("Process %s has loaded nothing from %s.", pid, report.Path(want.Place.Path)),
			report.Say("name the module with --module, to see where it has that from"))
	case want.Place != nil || want.Version != "" || want.Revision != nil:
		return catalogue.NothingToCompare.Unknown(report.Say("It cannot be told which code of process %s is meant.", pid),
			report.Say("name it with --module"))
	}
	return nil
}

func judgePlace(run *Running, app *Application, want Expectations) finding.List {
	has := report.Say("process %s has %s", report.PID(run.Process.PID), describeCode(app))
	switch {
	case want.Place != nil && !liesIn(app, *want.Place):
		code := catalogue.UnexpectedOrigin
		if app.At != nil && want.Place.IsOtherWorktree(*app.At) {
			code = catalogue.OtherWorktree
		}
		return code.Fail(report.Say("You expect %s, but %s.", report.Path(want.Place.Path), has),
			report.Say("start it again from %s, or correct --expect", report.Path(want.Place.Path)))
	case want.Current == nil || liesIn(app, *want.Current):
		return nil
	}
	code, here := catalogue.AnotherCheckout, report.Dir(want.Current.Path)
	if app.At.Installed {
		code = catalogue.InstalledCopy
	} else if want.Current.IsOtherWorktree(*app.At) {
		code = catalogue.OtherWorktree
	}
	return code.Warn(report.Say("You are in %s, but %s, so edits here do not reach it.", here, has),
		report.Say("to see whether it is the same code: %s", report.Command("selfcheck live --pid %s --source %s", report.PID(run.Process.PID), here)))
}

func judgeBuild(run *Running, source *SourceTree) finding.List {
	if len(source.Unbuilt) == 0 {
		return nil
	}
	return catalogue.LikelyStaleBuild.Fail(
		report.Say("%s changed after %s was built.", report.List[report.File](source.Unbuilt), report.File(source.Build)),
		report.Say("build it again, then %s", Restart(run, run.Master())))
}

// judgeSourceTree holds a process against --source. flagged reports that it is already known not to pass.
func judgeSourceTree(run *Running, source *SourceTree, flagged bool) finding.List {
	pid, dir := report.PID(run.Process.PID), report.Dir(source.Dir)
	unreadable := finding.EachUnreadable(report.Say("A file cannot be compared with its source"), source.Errs)
	switch {
	case len(source.Different) > 0:
		return catalogue.StaleCopy.Fail(
			report.Say("Process %s runs a copy, in %s, that differs from %s.", pid, report.Dir(source.Copy), report.List[report.File](source.Different)),
			report.Say("install or deploy %s again, then %s", dir, Restart(run, run.Master())))
	case len(source.Unbuilt) > 0 && !source.BuildOutside:
		return judgeBuild(run, source)
	case flagged:
		return nil
	case source.related() || len(unreadable)+len(source.Dates.ListErrs) > 0:
		if findings := append(judgeListedFiles(run, source.Dates), unreadable...); len(findings) > 0 {
			return findings
		}
		return finding.Lowered(judgeBuild(run, source), report.SeverityWarning)
	case run.Process.Memory != nil:
		return catalogue.UnexpectedOrigin.Fail(report.Say("Process %s has loaded nothing from %s, and no copy of it.", pid, dir),
			report.Say("start it again from there, or correct --source"))
	}
	return catalogue.NothingToCompare.Unknown(report.Say("%s has no code files to hold against process %s.", dir, pid),
		report.Say("name the directory that has the source"))
}
