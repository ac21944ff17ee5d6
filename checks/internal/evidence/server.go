package evidence

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/report"
)

// Definitions says which definition of a server wins in one client, and how the others differ.
func Definitions(e mcpconfig.Server) facts {
	shown := facts{fact("client", name(e.Client)), fact("config", definition(e.Winner))}
	for _, layer := range e.Merged {
		shown = append(shown, fact("merged", definition(layer)))
	}
	return append(shown, few(e.Losers, func(l mcpconfig.Loser) report.Evidence {
		how := say("the same")
		if len(l.Differs) > 0 {
			how = say("differs in %s", report.List[name](l.Differs))
		}
		return fact("overrides", join("; ", say("%s: %s", definition(l.Definition), how),
			when(l.Off != nil, say("never loaded")), when(l.Off == nil && !e.PrecedenceVerified, say("this order is not verified"))))
	})...)
}

func definition(d mcpconfig.Definition) message { return say("%s (%s)", Config(d.File), name(d.Scope)) }

// Config names a file, or the variable that holds a config's text.
func Config(file string) report.Value {
	if strings.HasPrefix(file, "$") {
		return name(file)
	}
	return path(file)
}

// Server follows an entry from its command to its code.
func Server(s *gather.Server) facts {
	var shown facts
	for _, c := range s.Commands {
		if c.Program != nil {
			shown = append(shown, fact("command", join(" -> ", path(c.First().Path()), when(c.Program.File() != c.First().Path() && s.Launch.Interpreter != c.Program.Path(), say("%s", path(c.Program.File()))))))
		}
	}
	shown = append(shown, fact("launcher", name(strings.Join(s.Via, ", then "))))
	if s.Cwd != "" {
		shown = append(shown, fact("cwd", join(" ", dir(s.Cwd), when(!s.Entry.CwdVerified && s.Cwd == s.Entry.Cwd, say("(assumed)")))))
	}
	shown = append(shown, fact("cwd ignored", when(s.Entry.IgnoredCwd != "", say("%s", dir(s.Entry.IgnoredCwd)))))
	if p := s.Package; p != nil {
		shown = append(shown, fact("asks for", Spec(p.Spec)), fact("package", Package(p)), fact("also cached", report.List[name](p.Others)))
	}
	if s.Copy != nil {
		shown = append(shown, fact("source", say("%s: %s", dir(s.Copy.Source.Path), Comparison(s.Copy.Comparison))))
	}
	return slices.Concat(shown, serverCode(s))
}

func serverCode(s *gather.Server) facts {
	if s.Main != nil {
		return append(Interpreter(s.Main.Interpreter), Import(s.Main)...)
	}
	var shown facts
	if len(s.Needs) > 0 {
		shown = Interpreter(s.Needs[0].Interpreter)
	}
	shown = slices.Concat(shown, facts{fact("origin", path(s.File.Path))}, Git(s.Git))
	own := slices.DeleteFunc(slices.Clone(s.Needs), func(im *gather.Import) bool { return im.Err != nil || im.Found != nil && im.Found.Standard() })
	return append(shown, few(own, func(im *gather.Import) report.Evidence {
		return fact("imports", say("%s: %s", module(im.Module), Loaded(im)))
	})...)
}

// Started is what an entry comes to, in a few words.
func Started(s *gather.Server) message {
	switch {
	case s.Main != nil:
		return Loaded(s.Main)
	case s.File.Path != "":
		return say("%s", path(s.File.Path))
	case s.Kind == launcher.Python:
		return say("code that is written in the entry")
	case s.Kind == launcher.Remote && s.Detail != "":
		return say("a remote server at %s", report.Server(s.Detail))
	case s.Kind == launcher.Container:
		return join(" of ", say("a container"), name(s.Detail))
	case s.Kind == launcher.NotFetched:
		return say("nothing on disk yet")
	case s.Kind == launcher.Remote, s.Kind == launcher.WindowsOnly, s.Kind == launcher.Opaque:
		return say("not known")
	}
	return say("nothing that runs")
}

// Spec words what a runner was asked for, without quoting it.
func Spec(s launcher.Spec) message {
	switch {
	case s.Local != "":
		return say("%s", path(s.Local))
	case s.URL != "":
		return join(" at ", report.Repository(s.URL), name(s.Ref), when(s.Version != "", say("%s", report.Commit(s.Version))))
	}
	return join(" ", name(s.Name), name(s.Version), when(s.Latest, say("(the latest)")))
}

// Package names what a runner has at hand.
func Package(p *launcher.Package) message {
	var held message
	if p.NPM != nil {
		held = NPMPackage(p.NPM)
	} else if p.Dist != nil {
		held = say("%s in %s", Release(p.Dist), dir(p.Dir))
	}
	return join(" ", held, when(!held.Empty() && p.Cached, say("(cached)")))
}

// References lists an entry's variables, headers and secret-bearing arguments by name and kind.
func References(items []mcpconfig.Item) facts {
	const limit = 50
	// Secrets and references come first in a list that is cut.
	if len(items) > limit {
		items = slices.SortedStableFunc(slices.Values(items), func(a, b mcpconfig.Item) int { return auditOrder[a.Class] - auditOrder[b.Class] })
	}
	var shown facts
	for _, item := range items[:min(len(items), limit)] {
		shown = append(shown, fact("audit", say("%s: %s", Item(item), class(item))))
	}
	return append(shown, fact("more", when(len(items) > limit, say("... (%s in all)", number(len(items))))))
}

var auditOrder = map[mcpconfig.Class]int{mcpconfig.Hardcoded: -2, mcpconfig.EnvReference: -1}

// Item names a value of an entry.
func Item(item mcpconfig.Item) message {
	places := map[mcpconfig.Place]message{
		mcpconfig.InVariable: say("variable"), mcpconfig.InHeader: say("header"), mcpconfig.InArgument: say("argument"),
		mcpconfig.InURL: say("URL part"), mcpconfig.InField: say("field"),
	}
	if item.Place == mcpconfig.InURL && item.Name == "url" {
		return say("URL")
	}
	return say("%s %s", places[item.Place], name(item.Name))
}

func class(item mcpconfig.Item) message {
	switch item.Class {
	case mcpconfig.EnvReference:
		var variables []string
		for _, ref := range item.References {
			if ref.Variable != "" && ref.Variable != item.Name && !ref.Prompted {
				variables = append(variables, ref.Variable)
			}
		}
		return join(" to ", say("uses env reference"), report.List[name](variables))
	case mcpconfig.FileReference:
		return say("file reference")
	case mcpconfig.Placeholder:
		return say("placeholder")
	case mcpconfig.Hardcoded:
		return say("hardcoded (length %s)", number(item.Length))
	}
	return say("plain setting")
}
