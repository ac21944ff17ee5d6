package mcp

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

// notStarted says why an entry does not come to any code.
func notStarted(s *Server) finding.List {
	client, config := report.Name(s.Entry.Client), DescribeConfig(s.Entry.Winner.File)
	if s.Wrapper != "" {
		config = report.Say("%s or %s", report.Path(s.Wrapper), config)
	}
	direct := report.Say("check its code directly, with selfcheck mcp --module or selfcheck binary")
	switch s.Kind {
	case launcher.Unstartable:
		return command.Judge(s.LastCommand(), report.Say("the PATH that %s gives the server", client))
	case launcher.Pasted:
		return pastedLine(s)
	case launcher.URLForCommand:
		return catalogue.CommandMissing.Fail(report.Say("The entry's command is a URL on %s, and no program.", report.Server(s.Detail)), report.Say("put it in the client's field for a URL in %s", config))
	case launcher.NoDirectory:
		if len(s.Commands) == 0 {
			return catalogue.DirectoryMissing.Fail(report.Say("The entry's cwd, %s, does not exist.", report.Dir(s.Path)), report.Say("correct cwd in %s", config))
		}
		return catalogue.DirectoryMissing.Fail(report.Say("The entry needs %s, which does not exist.", report.Dir(s.Path)), report.Say("correct the path in %s", config))
	case launcher.NoScript:
		return catalogue.ScriptMissing.Fail(report.Say("The entry starts %s, which does not exist.", report.File(s.Path)), report.Say("build it, or give its absolute path in %s", config))
	case launcher.NoEnvFile:
		return catalogue.EnvFileMissing.Fail(report.Say("%s does not start without %s, which does not exist.", runner(s), report.File(s.Path)), report.Say("create it, or correct --env-file in %s", config))
	case launcher.NoSuchCommand:
		return catalogue.CommandMissing.Fail(report.Say("%s has no command %s.", DescribePackage(s.Package), firstWord(s.Detail)), packageCommands(s.Package))
	case launcher.NotFetched:
		return notOnDisk(s)
	case launcher.Container:
		return catalogue.ContainerServer.Unknown(report.Say("The entry starts %s through %s, and the code in it cannot be seen from here.", DescribeStarted(s), runner(s)), report.Say("run selfcheck inside the container"))
	case launcher.WindowsOnly:
		return catalogue.OpaqueLauncher.Unknown(report.Say("The entry starts through %s, a Windows launcher that selfcheck does not follow.", runner(s)), direct)
	case launcher.Opaque:
		return catalogue.OpaqueLauncher.Unknown(report.Say("The entry starts through %s, in a way that selfcheck does not follow.", runner(s)), direct)
	}
	switch {
	case s.Entry.Builtin:
		return catalogue.OpaqueLauncher.Unknown(report.Say("%s supplies this server itself, so the entry names no code.", client), report.Say("see its version in %s", client))
	case s.Entry.Command == "" && s.Entry.URL == "":
		return catalogue.CommandMissing.Fail(report.Say("The entry in %s has neither a command nor a URL that %s reads.", config, client), report.Say("check the names of its fields"))
	}
	return catalogue.RemoteServer.Unknown(
		report.Join(" ", report.Say("The code runs elsewhere, and selfcheck uses no network."), phrase.When(s.Detail != "", report.Say("The server is %s.", report.Server(s.Detail)))), report.Say("run selfcheck on that server"))
}

// runner names the last wrapper or runner that was passed.
func runner(s *Server) report.Name {
	if len(s.Via) == 0 {
		return report.Name(s.Entry.Client)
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
func literalTilde(s *Server, findings finding.List) finding.List {
	sought := s.Path
	if s.Kind == launcher.Unstartable {
		sought = s.LastCommand().Name
	}
	if rest, ok := strings.CutPrefix(sought, "~/"); ok {
		findings[0].Message = report.Say("The entry has a ~ in its path to %s, and only a shell expands that.", report.Path(filepath.Join(s.Entry.ClientEnv["HOME"], rest)))
		findings[0].Hint = report.Say("write the home directory in full in %s", DescribeConfig(s.Entry.Winner.File))
	}
	return findings
}

func pastedLine(s *Server) finding.List {
	if s.LastCommand().Program != nil {
		return catalogue.ScriptMissing.Fail(
			report.Say("The entry has several words in one argument, starting with %s, and nothing has that whole name.", firstWord(s.Detail)),
			report.Say("make each word an item of its own in args"))
	}
	return catalogue.CommandMissing.Fail(
		report.Say("The entry has a whole command line in place of a program, starting with %s.", firstWord(s.Detail)),
		report.Say("put only the program in command, its arguments in args and variables in env"))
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

func notOnDisk(s *Server) finding.List {
	next := report.Say("start the server once in %s, and check again", report.Name(s.Entry.Client))
	switch p := s.Package; {
	case p == nil:
		return catalogue.NotFetched.Unknown(report.Say("The venv %s is absent or behind its project, and uv run will sync it at the next launch.", report.Dir(s.Path)), next)
	case p.Uncached:
		return catalogue.NotFetched.Unknown(report.Say("%s is told to keep no cache, so it fetches %s anew at each launch.", runner(s), DescribeSpec(p.Spec)), report.Say("pin its version and let it be cached, and check again"))
	case p.Outdated:
		return catalogue.NotFetched.Unknown(report.Say("%s has changed since %s made its copy, and it will make another at the next launch.", DescribeSpec(p.Spec), runner(s)), next)
	}
	return catalogue.NotFetched.Unknown(report.Say("%s has no copy of %s to reuse, and will make one at the next launch.", runner(s), DescribeSpec(s.Package.Spec)), next)
}
