package launch

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// Show follows a launch from its command to its code. The source's notes go after the directory.
func Show(s *Resolution, notes ...report.Evidence) []report.Evidence {
	var shown []report.Evidence
	for _, c := range s.Commands {
		if c.Program != nil {
			found, file := c.First().Path(), c.Program.File()
			leadsTo := phrase.When(file != found && s.Launch.Interpreter != c.Program.Path(), report.Say("%s", report.Path(file)))
			shown = append(shown, report.Fact("command", report.Join(" -> ", report.Path(found), leadsTo)))
		}
	}
	shown = append(shown, report.Fact("launcher", report.Name(strings.Join(s.Via, ", then "))))
	if s.Cwd != "" {
		assumed := phrase.When(s.Asked.CwdAssumed && s.Cwd == s.Asked.Cwd, report.Say("(assumed)"))
		shown = append(shown, report.Fact("cwd", report.Join(" ", report.Dir(s.Cwd), assumed)))
	}
	shown = append(shown, notes...)
	if user := s.Asked.User; user != nil {
		shown = append(shown, report.Fact("user", report.Say("%s (from %s)", report.Number(user.UID), user.From)))
	}
	if p := s.Package; p != nil {
		shown = append(shown, report.Fact("asks for", describeSpec(p.Spec)), report.Fact("package", describePackage(p)),
			report.Fact("also cached", report.List[report.Version](p.Others)))
	}
	if s.Copy != nil {
		shown = append(shown, report.Fact("source", report.Say("%s: %s", report.Dir(s.Copy.Source.Path),
			artifact.DescribeComparison(s.Copy.Comparison))))
	}
	return slices.Concat(shown, showNode(s.Node), showCode(s))
}

func showCode(s *Resolution) []report.Evidence {
	if s.Main != nil {
		return append(interpreter.Show(s.Main.Interpreter), imports.Show(s.Main)...)
	}
	var shown []report.Evidence
	if len(s.Needs) > 0 {
		shown = interpreter.Show(s.Needs[0].Interpreter)
	}
	shown = slices.Concat(shown, []report.Evidence{report.Fact("origin", report.Path(s.File.Path))}, checkout.ShowGit(s.Git))
	own := slices.DeleteFunc(slices.Clone(s.Needs), func(im *imports.Import) bool {
		return im.Err != nil || im.Found != nil && im.Found.Standard()
	})
	return append(shown, phrase.Few(own, func(im *imports.Import) report.Evidence {
		return report.Fact("imports", report.Say("%s: %s", report.Module(im.Module), imports.DescribeLoaded(im)))
	})...)
}

// DescribeStarted is what a launch comes to, in a few words.
func DescribeStarted(s *Resolution) report.Message {
	switch {
	case s.Main != nil:
		return imports.DescribeLoaded(s.Main)
	case s.File.Path != "":
		return report.Say("%s", report.Path(s.File.Path))
	case s.Kind == launcher.Python:
		return report.Say("code that is written in %s", s.Asked.Source.Definition)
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

// describeSpec words what a runner was asked for, without quoting it.
func describeSpec(s launcher.Spec) report.Message {
	switch {
	case s.Local != "":
		return report.Say("%s", report.Path(s.Local))
	case s.URL != "":
		return report.Join(" at ", report.Repository(s.URL), report.Name(s.Ref), phrase.When(s.Version != "",
			report.Say("%s", report.Commit(s.Version))))
	}
	return report.Join(" ", report.Name(s.Name), report.Version(s.Version), phrase.When(s.Latest, report.Say("(the latest)")))
}

// describePackage names what a runner has at hand.
func describePackage(p *launcher.Package) report.Message {
	var held report.Message
	if p.NPM != nil {
		held = command.DescribeNPMPackage(p.NPM)
	} else if p.Dist != nil {
		held = report.Say("%s in %s", phrase.Release(p.Dist), report.Dir(p.Dir))
	}
	return report.Join(" ", held, phrase.When(!held.Empty() && p.Cached, report.Say("(cached)")))
}
