package load

import (
	"context"
	"errors"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/report"
)

// JudgePython judges a load. A module that should not have arrived is the cause of a failure, and hides it.
func JudgePython(l *PythonLoad) finding.List {
	if l.Err != nil {
		return judgeNoAnswer(l)
	}
	causes := judgeArrivals(l)
	for _, double := range l.Doubles {
		causes = append(causes, catalogue.LoadedTwice.Warn(
			report.Say("%s is loaded more than once, as %s, and each has its own classes and state.",
				report.File(double.File), report.List[report.Module](double.Names)),
			report.Say("import it by one name, and keep the directories inside a package off the path"))...)
	}
	return finding.CauseOr(append(causes, judgeNative(l.Native)...), judgeEnd(l))
}

// JudgeUnconfined reports that nothing was loaded. byHand is the hint to load it without selfcheck.
func JudgeUnconfined(byHand report.Message) finding.List {
	return catalogue.LoadUnconfined.Unknown(
		report.Say("Nothing was loaded, because selfcheck cannot confine a child here. That takes Linux with Landlock, or macOS with sandbox-exec."), byHand)
}

func judgeNoAnswer(l *PythonLoad) finding.List {
	switch {
	case errors.Is(l.Err, sandbox.ErrUnconfined):
		return JudgeUnconfined(hintLoadByHand(l))
	case errors.Is(l.Err, context.DeadlineExceeded):
		return catalogue.TimedOut.Unknown(report.Say("--timeout ran out %s.", describeMoment(l)),
			report.Say("allow a longer --timeout, such as --timeout 2m, or see what it waits for"))
	case errors.Is(l.Err, pyload.ErrNotStarted):
		return catalogue.ProbeFailed.Unknown(
			report.Say("%s ended before it loaded anything.", report.Path(l.Interpreter.Launch.Interpreter)), hintLoadByHand(l))
	}
	return catalogue.ProbeFailed.Unknown(report.Say("The load could not be examined: %s.", phrase.Reason(l.Err)), hintLoadByHand(l))
}

func judgeArrivals(l *PythonLoad) finding.List {
	var findings finding.List
	for _, arrival := range l.Arrivals {
		findings = append(findings, judgeArrival(l, arrival)...)
	}
	return findings
}

// judgeArrival applies the rules of import to a loaded module.
func judgeArrival(l *PythonLoad, a Arrival) finding.List {
	im := a.Import
	if a.Diverted {
		// An installed package may bring its own copy of another.
		provided := im.Found.Standard() || im.Found.Installed()
		if !provided || dist.InSite(a.File) || a.Name != pyname.Top(a.Name) {
			return nil
		}
		return catalogue.Shadowed.Fail(
			report.Say("%s loaded from %s, and hides %s. Code that was loaded before it changed the path.",
				report.Module(a.Name), report.File(a.File), imports.DescribeWhere(im.Found)),
			report.Say("stop that code from changing sys.path, or rename %s", report.File(a.File)))
	}
	var findings finding.List
	switch {
	case slices.Contains(l.Judged, a.Name):
	case slices.ContainsFunc(l.Judged, func(judged string) bool { return pyname.Top(judged) == pyname.Top(a.Name) }):
		findings = imports.JudgeSoundness(im)
	case l.Interpreter.Launch.Foreign:
		findings = imports.JudgeApartFromProject(im, nil)
	default:
		findings = imports.Judge(im, nil)
	}
	// The load has settled what reading alone leaves open.
	return slices.DeleteFunc(findings, func(anomaly report.Anomaly) bool {
		return anomaly.Severity == report.SeverityUnknown || catalogue.HookNotRun.Is(anomaly)
	})
}

// judgeEnd judges how the load ended.
func judgeEnd(l *PythonLoad) finding.List {
	const sigkill = 9
	switch {
	case l.Confined:
		return catalogue.LoadConfined.Unknown(
			report.Say("%s, and that may follow from its confinement: it can neither write, connect nor signal.", describeEnd(l)), hintLoadByHand(l))
	case l.Failure != nil:
		return judgeFailure(l, l.Failure)
	case l.Finished:
		return nil
	case l.Signal == sigkill:
		return catalogue.LoadCrashed.Unknown(report.Say("%s. The machine may be out of memory.", describeEnd(l)), hintLoadByHand(l))
	case l.Signal == 0 && l.Server:
		return catalogue.LoadCrashed.Unknown(report.Say("%s. It had only stand-ins for its secrets.", describeEnd(l)), hintLoadByHand(l))
	}
	return catalogue.LoadCrashed.Fail(report.Say("%s.", describeEnd(l)), hintLoadByHand(l))
}

func judgeFailure(l *PythonLoad, f *pyload.Failure) finding.List {
	if causes := judgeAbsence(l.Missing); len(causes) > 0 {
		return causes
	}
	place, needer := describePlace(l, f), describeNeeder(l, f)
	switch f.Kind {
	case pyload.MissingModule:
		return judgeMissingModule(l, f)
	case pyload.MissingName:
		return catalogue.LoadModuleMissing.Fail(
			report.Say("%s needs %s, which %s does not have (%s).", place, describeName(f.Symbol, report.Say("a name")),
				report.Join(" ", describeModule(f.Module), phrase.Parenthesised(phrase.Release(l.Owners[f.Provider]))), report.Name(f.Type)),
			report.Say("install versions of the two that belong together; in your own code, correct the name or undo a circular import"))
	case pyload.MissingLibrary:
		return catalogue.LoadLibraryMissing.Fail(
			report.Say("%s needs %s, which the loader does not find.", needer, describeName(f.Library, report.Say("a library"))),
			report.Say("install the package that has that library, or add its directory to LD_LIBRARY_PATH"))
	case pyload.BadLibrary:
		return catalogue.LoadLibraryMissing.Fail(
			report.Say("%s cannot be loaded. It, or a library that it needs, may be damaged or built for another machine.", needer), hintRebuild(l, f))
	case pyload.MissingSymbol:
		return catalogue.LoadSymbolMissing.Fail(
			report.Say("%s needs %s, which no loaded library has. It was built against another version of one.",
				needer, describeName(f.Symbol, report.Say("a symbol"))), hintRebuild(l, f))
	case pyload.MissingSymbolVersion:
		return catalogue.LoadSymbolMissing.Fail(
			report.Say("%s needs %s, which %s is too old to have.", needer, describeName(f.Symbol, report.Say("a symbol version")), describeLibrary(l.Lacking)),
			hintOtherLibrary(l.Lacking, report.Say("install a newer build of that library, or a build of the package for this system")))
	case pyload.BadSyntax:
		return catalogue.LoadSyntax.Fail(report.Say("%s does not parse in Python %s (%s).", place, report.Version(l.Interpreter.Version), report.Name(f.Type)),
			report.Say("correct that line, or use the Python that it was written for"))
	case pyload.OtherException:
	}
	if l.Server {
		return catalogue.LoadRaised.Unknown(report.Say("%s. It had only stand-ins for its secrets.", describeEnd(l)), hintLoadByHand(l))
	}
	if l.Interpreter.Launch.Added.SetUpCode {
		return catalogue.LoadRaised.Unknown(report.Say("%s. It may need what a conftest.py sets up, and none was run.", describeEnd(l)),
			report.Say("if you trust it, see for yourself: pytest --collect-only 2>&1 | selfcheck redact"))
	}
	return catalogue.LoadRaised.Fail(report.Say("%s.", describeEnd(l)), hintLoadByHand(l))
}

// judgeAbsence returns the cause that the rules of import know for a missing module, which may be nil.
func judgeAbsence(missing *imports.Import) finding.List {
	if missing == nil {
		return nil
	}
	return slices.DeleteFunc(finding.Proven(imports.JudgeMissing(missing)), func(a report.Anomaly) bool {
		return catalogue.ModuleMissing.Is(a) || catalogue.WrongInterpreter.Is(a)
	})
}

func judgeMissingModule(l *PythonLoad, f *pyload.Failure) finding.List {
	what := report.Say("%s imports %s, which is missing.", describePlace(l, f), describeModule(f.Module))
	next := report.Say("install the distribution that has it, or check that the importer is the one you meant")
	if l.Missing != nil {
		if parent := l.Missing.Absence.Parent; parent != nil && parent.Owner != nil {
			what = report.Say("%s The installed %s has no such module.", what, phrase.Release(parent.Owner))
			next = report.Say("install the version of %s that the importer was written for", report.Name(parent.Owner.Name))
		}
	}
	return catalogue.LoadModuleMissing.Fail(what, next)
}
