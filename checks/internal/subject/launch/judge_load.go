package launch

import (
	"context"
	"errors"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/nodeload"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/subject/load"
	"selfcheck/report"
)

func judgeNotLoadable(s *Resolution) finding.List {
	return catalogue.LoadUnsupported.Unknown(
		report.Say("Nothing was loaded, because %s does not hand %s straight to Python or Node.", s.Asked.Source.Definition, DescribeStarted(s)),
		report.Say("run the same command without --load"))
}

func judgeNodeLoad(s *Resolution, l *NodeLoad) finding.List {
	const sigkill = 9
	byHand, moment := hintRunByHand(s), report.Say("during the load")
	if l.Result != nil && l.Opening != "" {
		moment = report.Say("while %s was loading", l.describeFile(l.Opening, 0))
	}
	switch {
	case errors.Is(l.Err, sandbox.ErrUnconfined):
		return load.JudgeUnconfined(byHand)
	case errors.Is(l.Err, core.ErrTracked), errors.Is(l.Err, core.ErrStranger):
		return catalogue.ConsentNeeded.Unknown(
			report.Say("selfcheck found %s by itself and did not run it: %s.", report.Path(s.Node.Program.Path()), report.Name(l.Err.Error())),
			s.Asked.Source.Hints.Trust)
	case errors.Is(l.Err, context.DeadlineExceeded):
		return catalogue.TimedOut.Unknown(report.Say("--timeout ran out %s.", moment),
			report.Say("allow a longer --timeout, such as --timeout 2m, or see what it waits for"))
	case errors.Is(l.Err, nodeload.ErrNotStarted):
		return catalogue.ProbeFailed.Unknown(report.Say("%s ended before it came to the code.", describeNode(s.Node)),
			report.Say("check what --require, --import and NODE_OPTIONS make it load first"))
	case l.Err != nil:
		return catalogue.ProbeFailed.Unknown(report.Say("The load could not be examined: %s.", phrase.Reason(l.Err)), byHand)
	case l.Failure != nil && l.OnlyPrinted:
		return judgePrintedFailure(s, l)
	case l.Failure != nil:
		return judgeNodeFailure(s, l)
	case l.Finished:
		return nil
	case l.Signal == sigkill:
		return catalogue.LoadCrashed.Unknown(report.Say("Node was killed %s. The machine may be out of memory.", moment), byHand)
	case l.Signal != 0:
		return catalogue.LoadCrashed.Fail(report.Say("Node died of signal %s %s.", report.Number(l.Signal), moment), byHand)
	case l.Opening != "":
		return catalogue.LoadCrashed.Fail(report.Say("Node exited with status %s %s.", report.Number(l.ExitCode), moment), hintReinstall(s))
	}
	return catalogue.LoadCrashed.Unknown(
		report.Say("Node exited with status %s %s. It had only stand-ins for its secrets.", report.Number(l.ExitCode), moment), byHand)
}

// judgePrintedFailure only warns of a job, which would end in the same way after doing without an optional part.
// What the confinement stopped stays unknown, since the rest of the job was not seen.
func judgePrintedFailure(s *Resolution, l *NodeLoad) finding.List {
	findings := judgeNodeFailure(s, l)
	findings[0].Message = report.Say("%s The code printed that error, and ended with status 0.", findings[0].Message)
	if s.Asked.Ends && l.Failure.Kind != nodeload.Denied {
		findings[0].Severity = report.SeverityWarning
	}
	return findings
}

func judgeNodeFailure(s *Resolution, l *NodeLoad) finding.List {
	f, node, reinstall := l.Failure, describeNode(s.Node), hintReinstall(s)
	place, addon, raised := l.describePlace(), l.describeFile(f.Addon, 0), report.Name(f.Type)
	switch f.Kind {
	case nodeload.MissingModule:
		return catalogue.LoadModuleMissing.Fail(
			report.Say("%s imports %s, which is missing (%s).", place, l.describeMissing(report.Say("a module")), raised), reinstall)
	case nodeload.MissingExport:
		return catalogue.LoadModuleMissing.Fail(
			report.Say("%s imports %s from a module that does not export it.", place, l.describeMissing(report.Say("a name"))),
			report.Say("install versions of the two that belong together"))
	case nodeload.BadSyntax:
		return catalogue.LoadSyntax.Fail(report.Say("%s does not parse in %s.", place, node),
			report.Say("use the Node that it was written for; if the file is damaged, %s", reinstall))
	case nodeload.BadFormat:
		return catalogue.LoadSyntax.Fail(report.Say("%s needs a file that %s cannot load in that way (%s).", place, node, raised),
			report.Say("use the Node that it was written for, or %s", reinstall))
	case nodeload.AddonForOtherNode:
		return catalogue.LoadLibraryMissing.Fail(
			report.Say("%s was built for another Node: it has NODE_MODULE_VERSION %s, and %s needs %s.",
				addon, report.Number(f.BuiltFor), node, report.Number(f.Needed)), reinstall)
	case nodeload.MissingLibrary:
		return catalogue.LoadLibraryMissing.Fail(report.Say("%s needs %s, which the loader does not find.", addon, report.Name(f.Name)),
			report.Say("install the package that has that library, or add its directory to LD_LIBRARY_PATH"))
	case nodeload.MissingSymbol:
		return catalogue.LoadSymbolMissing.Fail(
			report.Say("%s needs %s, which neither %s nor a loaded library has.", addon, report.Name(f.Name), node), reinstall)
	case nodeload.BadAddon:
		return catalogue.LoadLibraryMissing.Fail(
			report.Say("%s cannot be loaded. It may be damaged, or built for another machine or another Node.", addon), reinstall)
	case nodeload.Denied:
		return catalogue.LoadConfined.Unknown(
			report.Say("%s raised %s, and that may follow from its confinement: it can neither write, connect nor signal.", place, raised),
			hintRunByHand(s))
	case nodeload.OtherException:
	}
	return catalogue.LoadRaised.Unknown(report.Say("%s raised %s. It had only stand-ins for its secrets.", place, raised), hintRunByHand(s))
}
