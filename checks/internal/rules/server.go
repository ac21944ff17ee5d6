package rules

import (
	"errors"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/launcher"
	"selfcheck/checks/internal/mcpconfig"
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
		// The reference is the cause, and what is missing only its symptom.
		if launch = lowered(launch, report.SeverityUnknown); open.Literal && open.Verified || open.Unset && view.Running {
			launch = nil
		}
	}
	if program := s.ShellOnly; program != nil && s.Entry.GUI && !view.PathKnown && !failed(launch) {
		launch = append(launch, shellPathOnly.warn(
			say("%s is found through your shell's PATH, which %s does not get when it is started from the desktop.", path(program.Path()), name(s.Entry.Client)),
			say("give the entry absolute paths and a PATH, or check the running client with --client-pid"))...)
	}
	return append(launch, references...)
}

func failed(findings Findings) bool {
	return slices.ContainsFunc(findings, func(a report.Anomaly) bool { return a.Severity == report.SeverityError })
}

// openReference returns a reference without a value that is part of what the entry failed to find.
func openReference(s *gather.Server) *mcpconfig.Reference {
	if s.Kind != launcher.Unstartable && s.Kind != launcher.NoDirectory && s.Kind != launcher.NoScript {
		return nil
	}
	for _, item := range s.Entry.Audit {
		for _, ref := range item.References {
			steers := item.Place == mcpconfig.InField || item.Name == "PATH" || item.Place == mcpconfig.InArgument && s.Kind != launcher.Unstartable && !item.Secret
			if steers && (ref.Literal || ref.Unset || ref.Prompted) {
				return &ref
			}
		}
	}
	return nil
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
	case differs(s.Uninherited):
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
	findings := notStarted(s)
	if s.Kind == launcher.Code || s.Kind == launcher.Python {
		findings = append(serverCode(s, expected), floating(s.Package)...)
	}
	if s.Unsynced && failed(findings) {
		return notFetched.unknown(
			say("%s But uv run installs before it starts, and the venv on disk may be behind.", findings[0].Message), say("run uv sync there, or start the server once; then check again"))
	}
	return findings
}

func notStarted(s *gather.Server) Findings {
	client, runner := name(s.Entry.Client), name("")
	if len(s.Via) > 0 {
		runner = name(s.Via[len(s.Via)-1])
	}
	switch s.Kind {
	case launcher.Unstartable:
		return unstartable(s.Commands[len(s.Commands)-1], s.Entry)
	case launcher.NoDirectory:
		return directoryMissing.fail(say("The entry needs the directory %s, which does not exist.", dir(s.Path)), say("correct the path in %s", evidence.Config(s.Entry.Winner.File)))
	case launcher.NoScript:
		return scriptMissing.fail(say("The entry starts %s, which does not exist.", path(s.Path)), say("build it, or give its absolute path in %s", evidence.Config(s.Entry.Winner.File)))
	case launcher.NoSuchCommand:
		return commandMissing.fail(say("%s has no command %s.", evidence.Package(s.Package), name(firstWord(s.Detail))), say("name one of that package's commands in the entry"))
	case launcher.NotFetched:
		what := say("the venv %s", dir(s.Path))
		if s.Package != nil {
			what = evidence.Spec(s.Package.Spec)
		}
		return notFetched.unknown(say("%s has no copy of %s to reuse, and will make one at the next launch.", runner, what), say("start the server once in %s, and check again", client))
	case launcher.Container:
		return containerServer.unknown(say("The entry starts %s through %s, and the code in it cannot be seen from here.", evidence.Started(s), runner), say("run selfcheck inside the container, and pin its image by digest"))
	case launcher.WindowsOnly:
		return opaqueLauncher.unknown(say("The entry starts through %s, a Windows launcher that selfcheck does not follow.", runner), say("check the command behind it with selfcheck binary, or selfcheck mcp --module"))
	case launcher.Opaque:
		return opaqueLauncher.unknown(say("The entry starts through %s, in a way that selfcheck does not follow.", runner), say("check its code directly, with selfcheck mcp --module or selfcheck binary"))
	}
	switch {
	case s.Entry.Builtin:
		return opaqueLauncher.unknown(say("%s supplies this server itself, so the entry names no code.", client), say("see its version in %s", client))
	case s.Entry.Command == "" && s.Entry.URL == "":
		return commandMissing.fail(say("The entry in %s has neither a command nor a URL that %s reads.", evidence.Config(s.Entry.Winner.File), client), say("check the names of its fields"))
	}
	return remoteServer.unknown(
		join(" ", say("The code runs elsewhere, and selfcheck uses no network."), when(s.Detail != "", say("The server is %s.", report.Server(s.Detail)))), say("run selfcheck on that server"))
}

func when(condition bool, m message) message {
	if condition {
		return m
	}
	return message{}
}

// firstWord keeps out of the pack whatever was pasted behind a name.
func firstWord(text string) string { return append(strings.Fields(text), "")[0] }

func unstartable(c *gather.Command, e mcpconfig.Server) Findings {
	if head, rest, _ := strings.Cut(c.Name, " "); len(c.Hits) == 0 && rest != "" && (!strings.Contains(head, "/") || strings.ContainsAny(rest, "-= ") || !strings.Contains(rest, "/")) {
		var first report.Value = name(head)
		if strings.ContainsAny(head, "/=") {
			first = report.Prose(head)
		}
		return commandMissing.fail(
			say("No program is named like the entry's whole command, which starts with %s and has spaces in it.", first),
			say("check the path; put only the program in command, and the rest in args"))
	}
	return Command(c, say("the PATH that %s gives the server", name(e.Client)))
}

func serverCode(s *gather.Server, expected *gather.Place) Findings {
	var findings Findings
	if s.Copy != nil {
		findings = staleCache(s)
		// A faithful build of the expected source is that source.
		if expected != nil && expected.Holds(s.Copy.Source.Place) && (s.Main == nil || s.Main.Found != nil && s.Main.Found.Owner == s.Copy.Dist) {
			expected = nil
		}
	}
	if s.Main != nil {
		findings = append(consented(s, s.Main, expected), findings...)
	} else if expected != nil && !expected.Holds(s.File) {
		findings = append(unexpectedFile(s, *expected), findings...)
	}
	for _, im := range s.Needs {
		if s.Main == nil || !Decisive(findings) {
			findings = append(findings, consented(s, im, expectedOf(im, expected))...)
		}
	}
	if s.Output != nil && len(s.Output.Newer) > 0 {
		findings = append(findings, lowered(Output(s.Output), report.SeverityWarning)...)
	}
	return findings
}

// expectedOf excuses a script's import that loads from the expected place, and holds the rest to the usual rules.
func expectedOf(im *gather.Import, expected *gather.Place) *gather.Place {
	if expected != nil && im.Found != nil && im.Found.LiesIn(*expected) {
		return expected
	}
	return nil
}

// consented is Import, with the flag that gives consent here.
func consented(s *gather.Server, im *gather.Import, expected *gather.Place) Findings {
	findings := Import(im, expected)
	if errors.Is(im.Err, gather.ErrTracked) || errors.Is(im.Err, gather.ErrStranger) {
		findings[0].Hint = say("if you trust it, pass --config %s", quoted(path(s.Entry.Winner.File)))
	}
	return findings
}

func unexpectedFile(s *gather.Server, expected gather.Place) Findings {
	what := say("The entry starts %s, which is not in %s.", evidence.Started(s), path(expected.Path))
	next := say("correct the entry in %s", evidence.Config(s.Entry.Winner.File))
	switch {
	case expected.IsOtherWorktree(s.File):
		return otherWorktree.fail(say("%s That is another worktree of the same repository.", what), next)
	case slices.ContainsFunc(s.Needs, func(im *gather.Import) bool { return expectedOf(im, &expected) != nil }):
		return nil
	case s.IsShellScript:
		return opaqueLauncher.unknown(say("%s It is a shell script, and what it starts cannot be told.", what), say("check its code directly, with selfcheck mcp --module or selfcheck binary"))
	}
	return unexpectedOrigin.fail(what, next)
}

func staleCache(s *gather.Server) Findings {
	built := s.Copy
	findings := InstalledCopy(built.Distribution, built.Source, built.Comparison)
	next := say("uv tool install --reinstall %s", quoted(dir(built.Source.Path)))
	if s.Package.Cached && slices.Contains(s.Via, "uvx") {
		next = say("uv cache clean %s; to follow edits, start it with uv run --directory %s", name(built.Name), quoted(dir(built.Source.Path)))
	} else if s.Package.Cached {
		next = say("delete %s, or add --no-cache to the entry", quoted(dir(s.Package.Dir)))
	}
	for i := range findings {
		if findings[i].Severity == report.SeverityError {
			findings[i].Hint = next
		}
	}
	return findings
}

func floating(p *launcher.Package) Findings {
	if p == nil || !p.Cached || p.Pinned() {
		return nil
	}
	return floatingVersion.warn(
		say("The entry does not pin %s. The cache holds %s, and the next launch may fetch another.", evidence.Spec(p.Spec), evidence.Package(p)),
		say("name an exact version, or a commit, in the entry"))
}
