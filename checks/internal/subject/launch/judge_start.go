package launch

import (
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/report"
)

// notStarted says why a launch does not come to any code.
func notStarted(s *Resolution) finding.List {
	src := s.Asked.Source
	config := src.Config
	if s.Wrapper != "" {
		config = report.Say("%s or %s", report.Path(s.Wrapper), config)
	}
	direct := report.Say("check its code directly, with %s", src.DirectChecks)
	switch s.Kind {
	case launcher.Unstartable:
		return command.Judge(s.LastCommand(), report.Say("the PATH that %s gives %s", src.Starter, src.Started))
	case launcher.Pasted:
		return pastedLine(s)
	case launcher.URLForCommand:
		return catalogue.CommandMissing.Fail(
			report.Say("%s's command is a URL on %s, and no program.", src.Opening, report.Server(s.Detail)),
			report.Say("%s in %s", src.Hints.MoveURL, config))
	case launcher.NoDirectory:
		if len(s.Commands) == 0 {
			return catalogue.DirectoryMissing.Fail(
				report.Say("%s's %s, %s, does not exist.", src.Opening, src.CwdKey, report.Dir(s.Path)),
				report.Say("correct %s in %s", src.CwdKey, config))
		}
		return catalogue.DirectoryMissing.Fail(
			report.Say("%s needs %s, which does not exist.", src.Opening, report.Dir(s.Path)), report.Say("correct the path in %s", config))
	case launcher.NoScript:
		return catalogue.ScriptMissing.Fail(
			report.Say("%s starts %s, which does not exist.", src.Opening, report.File(s.Path)),
			report.Say("build it, or give its absolute path in %s", config))
	case launcher.NoEnvFile:
		return catalogue.EnvFileMissing.Fail(
			report.Say("%s does not start without %s, which does not exist.", runner(s), report.File(s.Path)),
			report.Say("create it, or correct --env-file in %s", config))
	case launcher.NoSuchCommand:
		return catalogue.CommandMissing.Fail(
			report.Say("%s has no command %s.", describePackage(s.Package), firstWord(s.Detail)), packageCommands(s.Package))
	case launcher.NotFetched:
		return notOnDisk(s)
	case launcher.Container:
		return catalogue.ContainerServer.Unknown(
			report.Say("%s starts %s through %s, and the code in it cannot be seen from here.", src.Opening, DescribeStarted(s), runner(s)),
			report.Say("run selfcheck inside the container"))
	case launcher.WindowsOnly:
		return catalogue.OpaqueLauncher.Unknown(
			report.Say("%s starts through %s, a Windows launcher that selfcheck does not follow.", src.Opening, runner(s)), direct)
	case launcher.Opaque:
		if s.ReadsInput {
			return catalogue.OpaqueLauncher.Unknown(
				report.Say("%s gives %s no script and no module, so it would run whatever arrives on its standard input.", src.Opening,
					report.Path(s.Launch.Interpreter)),
				report.Say("add the script, or -m and the module, to its arguments in %s", config))
		}
		return catalogue.OpaqueLauncher.Unknown(
			report.Say("%s starts through %s, in a way that selfcheck does not follow.", src.Opening, runner(s)), direct)
	}
	return catalogue.RemoteServer.Unknown(
		report.Join(" ", report.Say("The code runs elsewhere, and selfcheck uses no network."), phrase.When(s.Detail != "",
			report.Say("The server is %s.", report.Server(s.Detail)))), report.Say("run selfcheck on that server"))
}

// runner names the last wrapper or runner that was passed.
func runner(s *Resolution) report.Name {
	if len(s.Via) == 0 {
		return s.Asked.Source.Starter
	}
	return report.Name(s.Via[len(s.Via)-1])
}

// firstWord keeps out of the pack whatever was pasted behind a name, and the value of an assignment.
func firstWord(text string) report.Value {
	word := append(strings.Fields(text), "")[0]
	switch key, _, assigns := strings.Cut(word, "="); {
	case strings.Contains(word, "://"):
		return report.Server(word)
	case assigns:
		return report.Say("a value for %s", firstWord(key))
	case strings.HasPrefix(word, "/"):
		return report.Path(word)
	case strings.ContainsAny(word, `/\`):
		return report.Name(word[strings.LastIndexAny(word, `/\`)+1:])
	}
	return report.Name(word)
}

// literalTilde explains a path that is absent because nothing expands its ~.
func literalTilde(s *Resolution, findings finding.List) finding.List {
	src := s.Asked.Source
	sought := s.Path
	if s.Kind == launcher.Unstartable {
		sought = s.LastCommand().Name
	}
	if rest, ok := strings.CutPrefix(sought, "~/"); ok {
		findings[0].Message = report.Say("%s has a ~ in its path to %s, and only a shell expands that.", src.Opening,
			report.Path(filepath.Join(s.Asked.StarterEnv["HOME"], rest)))
		findings[0].Hint = report.Say("write the home directory in full in %s", src.Config)
	}
	return findings
}

func pastedLine(s *Resolution) finding.List {
	src := s.Asked.Source
	if s.LastCommand().Program != nil {
		return catalogue.ScriptMissing.Fail(
			report.Say("%s has several words in one argument, starting with %s, and nothing has that whole name.", src.Opening,
				firstWord(s.Detail)),
			src.Hints.SplitArgument)
	}
	return catalogue.CommandMissing.Fail(
		report.Say("%s has a whole command line in place of a program, starting with %s.", src.Opening, firstWord(s.Detail)),
		src.Hints.SplitCommand)
}

func packageCommands(p *launcher.Package) report.Message {
	commands := p.Commands()
	switch {
	case len(commands) == 0:
		return report.Say("check the package's name; this one has no commands at all")
	case p.NPM != nil:
		return report.Say("name the package with --package, and then one of its commands: %s", report.List[report.Name](commands))
	}
	return report.Say("name the package with --from (pipx: --spec), and then one of its commands: %s", report.List[report.Name](commands))
}

func notOnDisk(s *Resolution) finding.List {
	next := s.Asked.Source.Hints.StartOnce
	switch p := s.Package; {
	case p == nil:
		return catalogue.NotFetched.Unknown(
			report.Say("The venv %s is absent or behind its project, and uv run will sync it at the next launch.", report.Dir(s.Path)),
			next)
	case p.Uncached:
		return catalogue.NotFetched.Unknown(
			report.Say("%s is told to keep no cache, so it fetches %s anew at each launch.", runner(s), describeSpec(p.Spec)),
			report.Say("pin its version and let it be cached, and check again"))
	case p.Outdated:
		return catalogue.NotFetched.Unknown(
			report.Say("%s has changed since %s made its copy, and it will make another at the next launch.", describeSpec(p.Spec), runner(s)),
			next)
	}
	return catalogue.NotFetched.Unknown(
		report.Say("%s has no copy of %s to reuse, and will make one at the next launch.", runner(s), describeSpec(s.Package.Spec)), next)
}
