package mcp

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/report"
)

// JudgeServer judges what an entry would start. expected may be nil.
func JudgeServer(s *Server, expected *checkout.Place, view ClientView) finding.List {
	references := JudgeReferences(s, view.Running)
	findings := onVerifiedRules(s, expected)
	if open := openReference(s); open != nil && finding.Failed(findings) {
		findings = symptomsOf(*open, findings, s, view)
	}
	pathInDoubt := s.Entry.GUI && !view.PathKnown && !s.Entry.OwnRuntime
	if program := s.Assumed.ShellOnly; program != nil && pathInDoubt && !finding.Failed(findings) {
		findings = append(findings, catalogue.ShellPathOnly.Warn(
			report.Say("%s is found through your shell's PATH, which %s does not get when it is started from the desktop.",
				report.Path(program.Path()), report.Name(s.Entry.Client)),
			report.Say("give the entry absolute paths and a PATH, or check the running client with --client-pid"))...)
	}
	return append(findings, references...)
}

// symptomsOf returns what is left of a failure that a reference without a value may have caused.
func symptomsOf(open audit.Reference, failure finding.List, s *Server, view ClientView) finding.List {
	switch {
	case open.Literal && open.Verified, open.Unset && view.Running:
		return nil
	case open.Prompted:
		return catalogue.OpaqueLauncher.Unknown(
			report.Say("What the entry starts depends on a value that %s asks for or works out at the launch.",
				report.Name(s.Entry.Client)),
			report.Say("write that value into a copy of the config, and check the copy with --config"))
	}
	for i, anomaly := range failure {
		if anomaly.Severity == report.SeverityError {
			failure[i].Message = report.Say("%s That is with %s not filled in.", anomaly.Message,
				report.Join(" to ", report.Say("the reference"), report.Name(open.Variable)))
			failure[i].Hint = report.Say("settle that reference first, and check again")
		}
	}
	return finding.Lowered(failure, report.SeverityUnknown)
}

// openReference returns a reference without a value that is part of what the entry failed to find.
func openReference(s *Server) *audit.Reference {
	for _, item := range s.Assumed.Audit {
		for _, ref := range item.References {
			hasNoValue := ref.Literal || ref.Unset || ref.Prompted
			if hasNoValue && launch.Steers(s.Assumed, item) {
				return &ref
			}
		}
	}
	return nil
}

// onVerifiedRules keeps a failure only if it does not rest on a guess at what the client does.
func onVerifiedRules(s *Server, expected *checkout.Place) finding.List {
	findings, e := judgeAssumed(s, expected), s.Entry
	differs := func(other *launch.Resolution) bool {
		return other != nil && !finding.Failed(launch.Judge(other, expected))
	}
	client, absolute := report.Name(e.Client), report.Say("use absolute paths in the entry, which hold in any directory")
	winnerInDoubt := !e.PrecedenceVerified && slices.ContainsFunc(e.Losers, contends)
	var rule, next report.Message
	switch {
	case !finding.Failed(findings):
		if other := s.InEntryCwd; other != nil && other.Code() != s.Assumed.Code() && other.Code() != "" {
			return append(findings, catalogue.CwdIgnored.Warn(
				report.Say("%s is reported to ignore cwd. From %s the entry would start %s instead.", client, report.Dir(e.IgnoredCwd),
					launch.DescribeStarted(other)), absolute)...)
		}
		return findings
	case differs(s.InEntryCwd):
		rule, next = report.Say("ignores the entry's cwd, %s, from where it would work", report.Dir(e.IgnoredCwd)), absolute
	case differs(s.InOwnCwd):
		rule, next = report.Say("starts servers in %s", report.Dir(e.Cwd)), absolute
	case differs(s.OtherPythonPath) && e.Env["PYTHONPATH"] == "":
		rule, next = report.Say("keeps its PYTHONPATH from the server"), report.Say("set PYTHONPATH in the entry's env")
	case differs(s.OtherPythonPath):
		rule, next = report.Say("passes its PYTHONPATH on"), report.Say("set PYTHONPATH to nothing in the entry's env")
	case e.OwnRuntime && catalogue.Code(findings[0].Code) == catalogue.CommandMissing:
		rule, next = report.Say("does not bring that program itself"), report.Say("put one on PATH, and check again")
	case e.CommandUncertain:
		rule, next = report.Say("uses the entry's command"), report.Say("check the bundled module itself with selfcheck mcp --module")
	case expected != nil && winnerInDoubt && !finding.Failed(judgeAssumed(s, nil)):
		rule, next = report.Say("prefers %s to its other definition", DescribeConfig(e.Winner.File)),
			report.Say("remove one of the definitions")
	default:
		return findings
	}
	for i, anomaly := range findings {
		if anomaly.Severity == report.SeverityError {
			findings[i].Message, findings[i].Hint = report.Say("%s This assumes that %s %s, which is not verified.", anomaly.Message, client,
				rule), next
		}
	}
	return finding.Lowered(findings, report.SeverityUnknown)
}

func contends(l mcpconfig.Loser) bool { return l.Off == nil && len(l.Differs) > 0 }

// judgeAssumed judges an entry under the rules that its client is taken to have.
func judgeAssumed(s *Server, expected *checkout.Place) finding.List {
	e, client := s.Entry, report.Name(s.Entry.Client)
	switch {
	case e.Builtin:
		return catalogue.OpaqueLauncher.Unknown(
			report.Say("%s supplies this server itself, so the entry names no code.", client), report.Say("see its version in %s", client))
	case e.Command == "" && e.URL == "":
		return catalogue.CommandMissing.Fail(
			report.Say("The entry in %s has neither a command nor a URL that %s reads.", DescribeConfig(e.Winner.File), client),
			report.Say("check the names of its fields"))
	}
	return launch.Judge(s.Assumed, expected)
}
