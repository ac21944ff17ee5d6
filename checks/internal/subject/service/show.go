package service

import (
	"cmp"
	"maps"
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/report"
)

// ShowDefinition lists the files that make up a service, and what each drop-in decides.
func ShowDefinition(s *services.Service) []report.Evidence {
	shown := []report.Evidence{
		report.Fact("manager", report.Join(" ", report.Name(s.Manager), phrase.When(s.PerUser, report.Say("(user)")))),
		report.Fact("config", report.Path(s.File)),
	}
	for _, file := range s.DropIns {
		sets := decidedBy(s, file)
		shown = append(shown, report.Fact("drop-in", report.Join(": ", report.Path(file),
			phrase.When(len(sets) > 0, report.Say("sets %s", report.List[report.Name](sets))))))
	}
	return slices.Concat(shown,
		phrase.Few(s.Overridden, func(file string) report.Evidence { return report.Fact("overrides", report.Path(file)) }),
		phrase.Few(s.EnvFiles, func(file string) report.Evidence { return report.Fact("env file", report.Path(file)) }))
}

func decidedBy(s *services.Service, file string) []string {
	var keys []string
	if slices.ContainsFunc(s.Commands, func(c services.Command) bool { return c.File == file }) {
		keys = append(keys, "ExecStart")
	}
	if s.CwdFile == file {
		keys = append(keys, "WorkingDirectory")
	}
	if s.UserFile == file {
		keys = append(keys, "User")
	}
	for i, name := range slices.Sorted(maps.Keys(s.WrittenIn)) {
		if s.SetIn[name] == file {
			keys = append(keys, audit.ShownName(name, i+1))
		}
	}
	return keys
}

// ShowStart follows a command to its code, and lists its values.
func ShowStart(s *Start) []report.Evidence {
	shown := launch.Show(s.Resolved)
	if other := s.Namesake; other != nil {
		shown = append(shown, report.Fact("in your shell", report.Join(", version ", report.Path(other.Path), report.Version(other.Release.Version))))
	}
	return append(shown, launch.ShowAudit(s.Resolved.Audit)...)
}

// DescribeUnchecked says what the files cannot tell, and how to check it.
func DescribeUnchecked(s *services.Service) report.Unchecked {
	name := report.Quoted(report.Name(s.Name))
	var live report.Message
	switch {
	case s.Manager == services.Supervisord:
		live = report.Say(`selfcheck live --pid "$(supervisorctl -c %s pid %s)"`, report.Quoted(report.Path(s.Root)), name)
	case s.Manager == services.Launchd && s.PerUser:
		live = report.Say(`selfcheck live --pid "$(launchctl list %s | awk '/"PID"/ {print $3+0}')"`, name)
	case s.Manager == services.Launchd:
		live = report.Say(`sudo "$(command -v selfcheck)" live --pid "$(sudo launchctl list %s | awk '/"PID"/ {print $3+0}')"`, name)
	case s.PerUser:
		live = report.Say(`selfcheck live --pid "$(systemctl --user show -P MainPID %s)"`, name)
	default:
		live = report.Say(`sudo "$(command -v selfcheck)" live --pid "$(systemctl show -P MainPID %s)"`, name)
	}
	return report.Unchecked{What: report.Say("%s's own environment, and the running process", report.Name(s.Manager)), Hint: live}
}

// keys are a manager's words for the parts of a definition.
type keys struct{ definition, opening, command, directory report.Message }

func keysOf(manager services.Manager) keys {
	switch manager {
	case services.Launchd:
		return keys{report.Say("the job"), report.Say("The job"), report.Say("ProgramArguments"), report.Say("WorkingDirectory")}
	case services.Supervisord:
		return keys{report.Say("the program"), report.Say("The program"), report.Say("command="), report.Say("directory")}
	}
	return keys{report.Say("the unit"), report.Say("The unit"), report.Say("ExecStart="), report.Say("WorkingDirectory")}
}

// describeSource gives the words in which findings on a launch speak of a service.
func describeSource(s *services.Service, file string, unasked bool) launch.Source {
	k := keysOf(s.Manager)
	split := report.Say("start %s with the program, with no variable before it and no quotes around several words", k.command)
	if s.Manager == services.Launchd {
		split = report.Say("make each word a string of its own in %s", k.command)
	}
	return launch.Source{
		File: file, Config: report.Path(file), Unasked: unasked,
		Definition: k.definition, Opening: k.opening, ChosenBy: "the service in", CwdKey: k.directory,
		Starter: report.Name(s.Manager), Started: report.Say("the service"), Built: report.Say("its code"),
		DirectChecks: report.Say("selfcheck import or selfcheck binary"),
		Hints: launch.Hints{
			Trust:        report.Say("if you trust it, pass --config %s", report.Quoted(report.Path(cmp.Or(s.Root, s.File)))),
			StartOnce:    report.Say("start the service once, and check again"),
			SplitCommand: split, SplitArgument: split,
			MoveURL: report.Say("name a program in %s", k.command),
		},
	}
}
