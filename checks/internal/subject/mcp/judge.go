package mcp

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// ClientView says how much is known of the client's own environment.
type ClientView struct {
	// Running reports whether the variables are the running client's, and PathKnown whether its PATH is.
	Running, PathKnown bool
}

// JudgeServer judges what an entry would start. expected may be nil.
func JudgeServer(s *Server, expected *checkout.Place, view ClientView) finding.List {
	references := JudgeReferences(s, view.Running)
	launch := onVerifiedRules(s, expected)
	if open := openReference(s); open != nil && finding.Failed(launch) {
		launch = symptomsOf(*open, launch, s, view)
	}
	if program := s.ShellOnly; program != nil && s.Entry.GUI && !view.PathKnown && !finding.Failed(launch) {
		launch = append(launch, catalogue.ShellPathOnly.Warn(
			report.Say("%s is found through your shell's PATH, which %s does not get when it is started from the desktop.", report.Path(program.Path()), report.Name(s.Entry.Client)),
			report.Say("give the entry absolute paths and a PATH, or check the running client with --client-pid"))...)
	}
	return append(launch, references...)
}

// symptomsOf returns what is left of a failure that a reference without a value may have caused.
func symptomsOf(open mcpconfig.Reference, failure finding.List, s *Server, view ClientView) finding.List {
	switch {
	case open.Literal && open.Verified, open.Unset && view.Running:
		return nil
	case open.Prompted:
		return catalogue.OpaqueLauncher.Unknown(
			report.Say("What the entry starts depends on a value that %s asks for or works out at the launch.", report.Name(s.Entry.Client)),
			report.Say("write that value into a copy of the config, and check the copy with --config"))
	}
	for i, anomaly := range failure {
		if anomaly.Severity == report.SeverityError {
			failure[i].Message = report.Say("%s That is with %s not filled in.", anomaly.Message, report.Join(" to ", report.Say("the reference"), report.Name(open.Variable)))
			failure[i].Hint = report.Say("settle that reference first, and check again")
		}
	}
	return finding.Lowered(failure, report.SeverityUnknown)
}

// openReference returns a reference without a value that is part of what the entry failed to find.
func openReference(s *Server) *mcpconfig.Reference {
	for _, item := range s.Entry.Audit {
		for _, ref := range item.References {
			if (ref.Literal || ref.Unset || ref.Prompted) && steers(s, item) {
				return &ref
			}
		}
	}
	return nil
}

// steers reports whether a value has a say in the place at which a launch ended.
func steers(s *Server, item mcpconfig.Item) bool {
	sought := s.Path
	switch s.Kind {
	case launcher.Python:
		return item.Name == "PYTHONPATH" || item.Name == "PYTHONHOME" || item.Name == "PATH" && s.LastCommand().Searched
	case launcher.Remote:
		return item.Name == "command" || item.Place == mcpconfig.InURL
	case launcher.Unstartable:
		sought = s.LastCommand().Name
	case launcher.Code, launcher.NoSuchCommand:
		return false
	}
	switch {
	case item.Place == mcpconfig.InField:
		return item.Name == "command" || item.Name == "cwd"
	case item.Place != mcpconfig.InArgument:
		return item.Name == "PATH" && s.Kind == launcher.Unstartable
	case s.Shell != nil:
		return !item.Secret
	case item.Position == 0 || item.Position > len(s.Entry.Args):
		return false
	}
	arg := strings.TrimPrefix(s.Entry.Args[item.Position-1], item.Name+"=")
	return strings.HasSuffix(sought, strings.TrimLeft(filepath.Clean(arg), "./"))
}

// onVerifiedRules keeps a failure only if it does not rest on a guess at what the client does.
func onVerifiedRules(s *Server, expected *checkout.Place) finding.List {
	findings, e := started(s, expected), s.Entry
	differs := func(other *Server) bool { return other != nil && !finding.Failed(started(other, expected)) }
	client, absolute := report.Name(e.Client), report.Say("use absolute paths in the entry, which hold in any directory")
	var rule, next report.Message
	switch {
	case !finding.Failed(findings):
		if other := s.InEntryCwd; other != nil && other.Code() != s.Code() && other.Code() != "" {
			return append(findings, catalogue.CwdIgnored.Warn(
				report.Say("%s is reported to ignore cwd. From %s the entry would start %s instead.", client, report.Dir(e.IgnoredCwd), DescribeStarted(other)), absolute)...)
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
	case e.CommandUncertain:
		rule, next = report.Say("uses the entry's command"), report.Say("check the bundled module itself with selfcheck mcp --module")
	case expected != nil && !e.PrecedenceVerified && !finding.Failed(started(s, nil)) && slices.ContainsFunc(e.Losers, contends):
		rule, next = report.Say("prefers %s to its other definition", DescribeConfig(e.Winner.File)), report.Say("remove one of the definitions")
	default:
		return findings
	}
	for i, anomaly := range findings {
		if anomaly.Severity == report.SeverityError {
			findings[i].Message, findings[i].Hint = report.Say("%s This assumes that %s %s, which is not verified.", anomaly.Message, client, rule), next
		}
	}
	return finding.Lowered(findings, report.SeverityUnknown)
}

func contends(l mcpconfig.Loser) bool { return l.Off == nil && len(l.Differs) > 0 }

// started judges the code that one resolution of an entry comes to.
func started(s *Server, expected *checkout.Place) finding.List {
	var findings finding.List
	switch {
	case s.Kind == launcher.Code, s.Kind == launcher.Python:
		findings = slices.Concat(oldArchive(s.Package), serverCode(s, expected), floating(s.Package))
	case expected != nil && expected.IsOtherWorktree(s.Unbuilt):
		findings = catalogue.OtherWorktree.Fail(
			report.Say("The entry builds its server from %s, not from %s. That is another worktree of the same repository.", report.Path(s.Unbuilt.Path), report.Path(expected.Path)),
			report.Say("correct the entry in %s", DescribeConfig(s.Entry.Winner.File)))
	default:
		findings = literalTilde(s, notStarted(s))
	}
	if s.Unsynced && finding.Failed(findings) {
		return catalogue.NotFetched.Unknown(
			report.Say("%s But uv run installs before it starts, and the venv on disk may be behind.", findings[0].Message), report.Say("run uv sync there, or start the server once; then check again"))
	}
	return findings
}
