package rules

import (
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/report"
)

// notStarted says why an entry does not come to any code.
func notStarted(s *gather.Server) Findings {
	client, config := name(s.Entry.Client), evidence.Config(s.Entry.Winner.File)
	if s.Wrapper != "" {
		config = say("%s or %s", path(s.Wrapper), config)
	}
	direct := say("check its code directly, with selfcheck mcp --module or selfcheck binary")
	switch s.Kind {
	case launcher.Unstartable:
		return Command(s.LastCommand(), say("the PATH that %s gives the server", client))
	case launcher.Pasted:
		return pastedLine(s)
	case launcher.URLForCommand:
		return commandMissing.fail(say("The entry's command is a URL on %s, and no program.", report.Server(s.Detail)), say("put it in the client's field for a URL in %s", config))
	case launcher.NoDirectory:
		if len(s.Commands) == 0 {
			return directoryMissing.fail(say("The entry's cwd, %s, does not exist.", dir(s.Path)), say("correct cwd in %s", config))
		}
		return directoryMissing.fail(say("The entry needs %s, which does not exist.", dir(s.Path)), say("correct the path in %s", config))
	case launcher.NoScript:
		return scriptMissing.fail(say("The entry starts %s, which does not exist.", report.File(s.Path)), say("build it, or give its absolute path in %s", config))
	case launcher.NoEnvFile:
		return envFileMissing.fail(say("%s does not start without %s, which does not exist.", runner(s), report.File(s.Path)), say("create it, or correct --env-file in %s", config))
	case launcher.NoSuchCommand:
		return commandMissing.fail(say("%s has no command %s.", evidence.Package(s.Package), firstWord(s.Detail)), packageCommands(s.Package))
	case launcher.NotFetched:
		return notOnDisk(s)
	case launcher.Container:
		return containerServer.unknown(say("The entry starts %s through %s, and the code in it cannot be seen from here.", evidence.Started(s), runner(s)), say("run selfcheck inside the container"))
	case launcher.WindowsOnly:
		return opaqueLauncher.unknown(say("The entry starts through %s, a Windows launcher that selfcheck does not follow.", runner(s)), direct)
	case launcher.Opaque:
		return opaqueLauncher.unknown(say("The entry starts through %s, in a way that selfcheck does not follow.", runner(s)), direct)
	}
	switch {
	case s.Entry.Builtin:
		return opaqueLauncher.unknown(say("%s supplies this server itself, so the entry names no code.", client), say("see its version in %s", client))
	case s.Entry.Command == "" && s.Entry.URL == "":
		return commandMissing.fail(say("The entry in %s has neither a command nor a URL that %s reads.", config, client), say("check the names of its fields"))
	}
	return remoteServer.unknown(
		join(" ", say("The code runs elsewhere, and selfcheck uses no network."), when(s.Detail != "", say("The server is %s.", report.Server(s.Detail)))), say("run selfcheck on that server"))
}

// runner names the last wrapper or runner that was passed.
func runner(s *gather.Server) name {
	if len(s.Via) == 0 {
		return name(s.Entry.Client)
	}
	return name(s.Via[len(s.Via)-1])
}

// firstWord keeps out of the pack whatever was pasted behind a name, and the value of an assignment.
func firstWord(text string) report.Value {
	word := append(strings.Fields(text), "")[0]
	switch key, _, assigns := strings.Cut(word, "="); {
	case strings.Contains(word, "://"):
		return report.Server(word)
	case assigns:
		return say("a value for %s", firstWord(key))
	case strings.HasPrefix(word, "/"):
		return path(word)
	case strings.ContainsAny(word, `/\`):
		return name(word[strings.LastIndexAny(word, `/\`)+1:])
	}
	return name(word)
}

// literalTilde explains a path that is absent because nothing expands its ~.
func literalTilde(s *gather.Server, findings Findings) Findings {
	sought := s.Path
	if s.Kind == launcher.Unstartable {
		sought = s.LastCommand().Name
	}
	if rest, ok := strings.CutPrefix(sought, "~/"); ok {
		findings[0].Message = say("The entry has a ~ in its path to %s, and only a shell expands that.", path(filepath.Join(s.Entry.ClientEnv["HOME"], rest)))
		findings[0].Hint = say("write the home directory in full in %s", evidence.Config(s.Entry.Winner.File))
	}
	return findings
}

func pastedLine(s *gather.Server) Findings {
	if s.LastCommand().Program != nil {
		return scriptMissing.fail(
			say("The entry has several words in one argument, starting with %s, and nothing has that whole name.", firstWord(s.Detail)),
			say("make each word an item of its own in args"))
	}
	return commandMissing.fail(
		say("The entry has a whole command line in place of a program, starting with %s.", firstWord(s.Detail)),
		say("put only the program in command, its arguments in args and variables in env"))
}

func packageCommands(p *launcher.Package) message {
	commands := p.Commands()
	switch {
	case len(commands) == 0:
		return say("check the package's name; this one has no commands at all")
	case p.NPM != nil:
		return say("name the package with --package, and then one of its commands: %s", report.List[name](commands))
	}
	return say("name the package with --from (pipx: --spec), and then one of its commands: %s", report.List[name](commands))
}

func notOnDisk(s *gather.Server) Findings {
	next := say("start the server once in %s, and check again", name(s.Entry.Client))
	switch p := s.Package; {
	case p == nil:
		return notFetched.unknown(say("The venv %s is absent or behind its project, and uv run will sync it at the next launch.", dir(s.Path)), next)
	case p.Uncached:
		return notFetched.unknown(say("%s is told to keep no cache, so it fetches %s anew at each launch.", runner(s), evidence.Spec(p.Spec)), say("pin its version and let it be cached, and check again"))
	case p.Outdated:
		return notFetched.unknown(say("%s has changed since %s made its copy, and it will make another at the next launch.", evidence.Spec(p.Spec), runner(s)), next)
	}
	return notFetched.unknown(say("%s has no copy of %s to reuse, and will make one at the next launch.", runner(s), evidence.Spec(s.Package.Spec)), next)
}
