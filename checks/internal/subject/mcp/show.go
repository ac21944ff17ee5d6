package mcp

import (
	"strings"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/report"
)

// ShowDefinitions says which definition of a server wins in one client, and how the others differ.
func ShowDefinitions(e mcpconfig.Server) []report.Evidence {
	shown := []report.Evidence{report.Fact("client", report.Name(e.Client)), report.Fact("config", definition(e.Winner))}
	for _, layer := range e.Merged {
		shown = append(shown, report.Fact("merged", definition(layer)))
	}
	return append(shown, phrase.Few(e.Losers, func(l mcpconfig.Loser) report.Evidence {
		how := report.Say("the same")
		if len(l.Differs) > 0 {
			how = report.Say("differs in %s", report.List[report.Name](l.Differs))
		}
		return report.Fact("overrides", report.Join("; ", report.Say("%s: %s", definition(l.Definition), how),
			phrase.When(l.Off != nil, report.Say("never loaded")), phrase.When(l.Off == nil && !e.PrecedenceVerified,
				report.Say("this order is not verified"))))
	})...)
}

func definition(d mcpconfig.Definition) report.Message {
	return report.Say("%s (%s)", DescribeConfig(d.File), report.Name(d.Scope))
}

// DescribeConfig names a file, or the variable that holds a config's text.
func DescribeConfig(file string) report.Value {
	if strings.HasPrefix(file, "$") {
		return report.Name(file)
	}
	return report.Path(file)
}

// ShowServer follows an entry from its command to its code, and lists its values.
func ShowServer(s *Server) []report.Evidence {
	ignored := report.Fact("cwd ignored", phrase.When(s.Entry.IgnoredCwd != "", report.Say("%s", report.Dir(s.Entry.IgnoredCwd))))
	return append(launch.Show(s.Assumed, ignored), launch.ShowAudit(s.Assumed.Audit)...)
}

// describeSource gives the words in which findings on a launch speak of an entry.
func describeSource(e mcpconfig.Server, unasked bool) launch.Source {
	file, client := e.Winner.File, report.Name(e.Client)
	trust := report.Say("if you trust it, pass --config %s", report.Quoted(report.Path(file)))
	if strings.HasPrefix(file, "$") {
		trust = report.Say("if you trust it, save %s as a file, and name that with --config", DescribeConfig(file))
	}
	return launch.Source{
		File: file, Config: DescribeConfig(file), Unasked: unasked,
		Definition: report.Say("the entry"), Opening: report.Say("The entry"), ChosenBy: "the entry in",
		Starter: client, Started: report.Say("the server"), Built: report.Say("its server"), CwdKey: report.Say("cwd"),
		DirectChecks: report.Say("selfcheck mcp --module or selfcheck binary"),
		Hints: launch.Hints{
			Trust:         trust,
			StartOnce:     report.Say("start the server once in %s, and check again", client),
			SplitCommand:  report.Say("put only the program in command, its arguments in args and variables in env"),
			SplitArgument: report.Say("make each word an item of its own in args"),
			MoveURL:       report.Say("put it in the client's field for a URL"),
		},
	}
}
