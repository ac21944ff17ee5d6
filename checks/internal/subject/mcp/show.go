package mcp

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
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
			phrase.When(l.Off != nil, report.Say("never loaded")), phrase.When(l.Off == nil && !e.PrecedenceVerified, report.Say("this order is not verified"))))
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

// ShowServer follows an entry from its command to its code.
func ShowServer(s *Server) []report.Evidence {
	var shown []report.Evidence
	for _, c := range s.Commands {
		if c.Program != nil {
			shown = append(shown, report.Fact("command", report.Join(" -> ", report.Path(c.First().Path()), phrase.When(c.Program.File() != c.First().Path() && s.Launch.Interpreter != c.Program.Path(), report.Say("%s", report.Path(c.Program.File()))))))
		}
	}
	shown = append(shown, report.Fact("launcher", report.Name(strings.Join(s.Via, ", then "))))
	if s.Cwd != "" {
		shown = append(shown, report.Fact("cwd", report.Join(" ", report.Dir(s.Cwd), phrase.When(!s.Entry.CwdVerified && s.Cwd == s.Entry.Cwd, report.Say("(assumed)")))))
	}
	shown = append(shown, report.Fact("cwd ignored", phrase.When(s.Entry.IgnoredCwd != "", report.Say("%s", report.Dir(s.Entry.IgnoredCwd)))))
	if p := s.Package; p != nil {
		shown = append(shown, report.Fact("asks for", DescribeSpec(p.Spec)), report.Fact("package", DescribePackage(p)), report.Fact("also cached", report.List[report.Name](p.Others)))
	}
	if s.Copy != nil {
		shown = append(shown, report.Fact("source", report.Say("%s: %s", report.Dir(s.Copy.Source.Path), artifact.DescribeComparison(s.Copy.Comparison))))
	}
	return slices.Concat(shown, showCode(s))
}

func showCode(s *Server) []report.Evidence {
	if s.Main != nil {
		return append(interpreter.Show(s.Main.Interpreter), imports.Show(s.Main)...)
	}
	var shown []report.Evidence
	if len(s.Needs) > 0 {
		shown = interpreter.Show(s.Needs[0].Interpreter)
	}
	shown = slices.Concat(shown, []report.Evidence{report.Fact("origin", report.Path(s.File.Path))}, checkout.ShowGit(s.Git))
	own := slices.DeleteFunc(slices.Clone(s.Needs), func(im *imports.Import) bool { return im.Err != nil || im.Found != nil && im.Found.Standard() })
	return append(shown, phrase.Few(own, func(im *imports.Import) report.Evidence {
		return report.Fact("imports", report.Say("%s: %s", report.Module(im.Module), imports.DescribeLoaded(im)))
	})...)
}

// DescribeStarted is what an entry comes to, in a few words.
func DescribeStarted(s *Server) report.Message {
	switch {
	case s.Main != nil:
		return imports.DescribeLoaded(s.Main)
	case s.File.Path != "":
		return report.Say("%s", report.Path(s.File.Path))
	case s.Kind == launcher.Python:
		return report.Say("code that is written in the entry")
	case s.Kind == launcher.Remote && s.Detail != "":
		return report.Say("a remote server at %s", report.Server(s.Detail))
	case s.Kind == launcher.Container:
		return report.Join(" of ", report.Say("a container"), report.Name(s.Detail))
	case s.Kind == launcher.NotFetched:
		return report.Say("nothing on disk yet")
	case s.Kind == launcher.Remote, s.Kind == launcher.WindowsOnly, s.Kind == launcher.Opaque:
		return report.Say("not known")
	}
	return report.Say("nothing that runs")
}

// DescribeSpec words what a runner was asked for, without quoting it.
func DescribeSpec(s launcher.Spec) report.Message {
	switch {
	case s.Local != "":
		return report.Say("%s", report.Path(s.Local))
	case s.URL != "":
		return report.Join(" at ", report.Repository(s.URL), report.Name(s.Ref), phrase.When(s.Version != "", report.Say("%s", report.Commit(s.Version))))
	}
	return report.Join(" ", report.Name(s.Name), report.Name(s.Version), phrase.When(s.Latest, report.Say("(the latest)")))
}

// DescribePackage names what a runner has at hand.
func DescribePackage(p *launcher.Package) report.Message {
	var held report.Message
	if p.NPM != nil {
		held = command.DescribeNPMPackage(p.NPM)
	} else if p.Dist != nil {
		held = report.Say("%s in %s", phrase.Release(p.Dist), report.Dir(p.Dir))
	}
	return report.Join(" ", held, phrase.When(!held.Empty() && p.Cached, report.Say("(cached)")))
}

// ShowReferences lists an entry's variables, headers and secret-bearing arguments by name and kind.
func ShowReferences(items []mcpconfig.Item) []report.Evidence {
	const limit = 50
	// Secrets and references come first in a list that is cut.
	if len(items) > limit {
		items = slices.SortedStableFunc(slices.Values(items), func(a, b mcpconfig.Item) int { return auditOrder[a.Class] - auditOrder[b.Class] })
	}
	var shown []report.Evidence
	for _, item := range items[:min(len(items), limit)] {
		shown = append(shown, report.Fact("audit", report.Say("%s: %s", DescribeItem(item), class(item))))
	}
	return append(shown, report.Fact("more", phrase.When(len(items) > limit, report.Say("... (%s in all)", report.Number(len(items))))))
}

var auditOrder = map[mcpconfig.Class]int{mcpconfig.Hardcoded: -2, mcpconfig.EnvReference: -1}

// DescribeItem names a value of an entry.
func DescribeItem(item mcpconfig.Item) report.Message {
	places := map[mcpconfig.Place]report.Message{
		mcpconfig.InVariable: report.Say("variable"), mcpconfig.InHeader: report.Say("header"), mcpconfig.InArgument: report.Say("argument"),
		mcpconfig.InURL: report.Say("URL part"), mcpconfig.InField: report.Say("field"),
	}
	if item.Place == mcpconfig.InURL && item.Name == "url" {
		return report.Say("URL")
	}
	return report.Say("%s %s", places[item.Place], report.Name(item.Name))
}

func class(item mcpconfig.Item) report.Message {
	switch item.Class {
	case mcpconfig.EnvReference:
		var variables []string
		for _, ref := range item.References {
			if ref.Variable != "" && ref.Variable != item.Name && !ref.Prompted {
				variables = append(variables, ref.Variable)
			}
		}
		return report.Join(" to ", report.Say("uses env reference"), report.List[report.Name](variables))
	case mcpconfig.FileReference:
		return report.Say("file reference")
	case mcpconfig.Placeholder:
		return report.Say("placeholder")
	case mcpconfig.Hardcoded:
		return report.Say("hardcoded (length %s)", report.Number(item.Length))
	}
	return report.Say("plain setting")
}
