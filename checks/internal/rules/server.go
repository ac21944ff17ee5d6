package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/report"
)

// ClientView says how much is known of the client's own environment.
type ClientView struct {
	// Running reports whether the variables are the running client's, and PathKnown whether its PATH is.
	Running, PathKnown bool
}

// Server judges what an entry would start. expected may be nil.
func Server(s *gather.Server, expected *gather.Place, view ClientView) Findings {
	references := References(s, view.Running)
	launch := onVerifiedRules(s, expected)
	if open := openReference(s); open != nil && failed(launch) {
		launch = symptomsOf(*open, launch, s, view)
	}
	if program := s.ShellOnly; program != nil && s.Entry.GUI && !view.PathKnown && !failed(launch) {
		launch = append(launch, shellPathOnly.warn(
			say("%s is found through your shell's PATH, which %s does not get when it is started from the desktop.", path(program.Path()), name(s.Entry.Client)),
			say("give the entry absolute paths and a PATH, or check the running client with --client-pid"))...)
	}
	return append(launch, references...)
}

// symptomsOf returns what is left of a failure that a reference without a value may have caused.
func symptomsOf(open mcpconfig.Reference, failure Findings, s *gather.Server, view ClientView) Findings {
	switch {
	case open.Literal && open.Verified, open.Unset && view.Running:
		return nil
	case open.Prompted:
		return opaqueLauncher.unknown(
			say("What the entry starts depends on a value that %s asks for or works out at the launch.", name(s.Entry.Client)),
			say("write that value into a copy of the config, and check the copy with --config"))
	}
	for i, finding := range failure {
		if finding.Severity == report.SeverityError {
			failure[i].Message = say("%s That is with %s not filled in.", finding.Message, join(" to ", say("the reference"), name(open.Variable)))
			failure[i].Hint = say("settle that reference first, and check again")
		}
	}
	return lowered(failure, report.SeverityUnknown)
}

func failed(findings Findings) bool {
	return slices.ContainsFunc(findings, func(a report.Anomaly) bool { return a.Severity == report.SeverityError })
}

// openReference returns a reference without a value that is part of what the entry failed to find.
func openReference(s *gather.Server) *mcpconfig.Reference {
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
func steers(s *gather.Server, item mcpconfig.Item) bool {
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
func onVerifiedRules(s *gather.Server, expected *gather.Place) Findings {
	findings, e := started(s, expected), s.Entry
	differs := func(other *gather.Server) bool { return other != nil && !failed(started(other, expected)) }
	client, absolute := name(e.Client), say("use absolute paths in the entry, which hold in any directory")
	var rule, next message
	switch {
	case !failed(findings):
		if other := s.InEntryCwd; other != nil && other.Code() != s.Code() && other.Code() != "" {
			return append(findings, cwdIgnored.warn(
				say("%s is reported to ignore cwd. From %s the entry would start %s instead.", client, dir(e.IgnoredCwd), evidence.Started(other)), absolute)...)
		}
		return findings
	case differs(s.InEntryCwd):
		rule, next = say("ignores the entry's cwd, %s, from where it would work", dir(e.IgnoredCwd)), absolute
	case differs(s.InOwnCwd):
		rule, next = say("starts servers in %s", dir(e.Cwd)), absolute
	case differs(s.OtherPythonPath) && e.Env["PYTHONPATH"] == "":
		rule, next = say("keeps its PYTHONPATH from the server"), say("set PYTHONPATH in the entry's env")
	case differs(s.OtherPythonPath):
		rule, next = say("passes its PYTHONPATH on"), say("set PYTHONPATH to nothing in the entry's env")
	case e.CommandUncertain:
		rule, next = say("uses the entry's command"), say("check the bundled module itself with selfcheck mcp --module")
	case expected != nil && !e.PrecedenceVerified && !failed(started(s, nil)) && slices.ContainsFunc(e.Losers, contends):
		rule, next = say("prefers %s to its other definition", evidence.Config(e.Winner.File)), say("remove one of the definitions")
	default:
		return findings
	}
	for i, finding := range findings {
		if finding.Severity == report.SeverityError {
			findings[i].Message, findings[i].Hint = say("%s This assumes that %s %s, which is not verified.", finding.Message, client, rule), next
		}
	}
	return lowered(findings, report.SeverityUnknown)
}

func contends(l mcpconfig.Loser) bool { return l.Off == nil && len(l.Differs) > 0 }

// started judges the code that one resolution of an entry comes to.
func started(s *gather.Server, expected *gather.Place) Findings {
	var findings Findings
	switch {
	case s.Kind == launcher.Code, s.Kind == launcher.Python:
		findings = slices.Concat(oldArchive(s.Package), serverCode(s, expected), floating(s.Package))
	case expected != nil && expected.IsOtherWorktree(s.Unbuilt):
		findings = otherWorktree.fail(
			say("The entry builds its server from %s, not from %s. That is another worktree of the same repository.", path(s.Unbuilt.Path), path(expected.Path)),
			say("correct the entry in %s", evidence.Config(s.Entry.Winner.File)))
	default:
		findings = literalTilde(s, notStarted(s))
	}
	if s.Unsynced && failed(findings) {
		return notFetched.unknown(
			say("%s But uv run installs before it starts, and the venv on disk may be behind.", findings[0].Message), say("run uv sync there, or start the server once; then check again"))
	}
	return findings
}
