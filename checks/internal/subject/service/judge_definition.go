package service

import (
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/report"
)

// JudgeDefinition judges what the manager makes of a definition, before any command is followed.
func JudgeDefinition(s *services.Service) finding.List {
	var findings finding.List
	if s.Obstacle != nil {
		findings = judgeObstacle(s, *s.Obstacle)
	}
	if s.Disabled {
		findings = append(findings, catalogue.ServerDisabled.Warn(
			report.Say("%s sets Disabled, so launchd does not load the job unless it was enabled with launchctl.", report.Path(s.File)),
			report.Say("take that key out, or see whether launchctl print-disabled lists the job as enabled"))...)
	}
	for _, at := range s.Ignored[:min(len(s.Ignored), report.ListLimit)] {
		findings = append(findings, catalogue.LineIgnored.Warn(
			report.Say("systemd ignores all or part of %s.", phrase.Line(at.File, at.Line)),
			report.Say("write KEY=value below [Service], with the key spelt exactly, absolute paths, and quotes around a variable that holds a space"))...)
	}
	for _, syntax := range s.ShellOnly[:min(len(s.ShellOnly), report.ListLimit)] {
		findings = append(findings, judgeShellSyntax(s, syntax)...)
	}
	if at := s.MissingSetup; at != nil {
		findings = append(findings, catalogue.CommandMissing.Fail(
			report.Say("%s requires a program that does not exist, so systemd never comes to ExecStart=.", phrase.Line(at.File, at.Line)),
			report.Say("correct its path in ExecStartPre=, or put a - before it to make it optional"))...)
	}
	// An account from a directory service may be real, and yet not be listed.
	if s.UserFile != "" && s.Account == nil {
		findings = append(findings, catalogue.ServiceUserUnknown.Warn(
			report.Say("%s names a user who is not among this machine's accounts.", report.Path(s.UserFile)),
			report.Say("create that account, or correct its name"))...)
	}
	return findings
}

func judgeShellSyntax(s *services.Service, syntax services.ShellSyntax) finding.List {
	file, manager := report.Path(syntax.File), report.Name(s.Manager)
	if syntax.Operator != "" {
		return catalogue.ShellSyntax.Warn(
			report.Say("The command in %s has %s, but %s uses no shell, so the program gets that as an argument.", file,
				report.Name(syntax.Operator), manager),
			report.Say("take it out, or hand the whole line to /bin/sh -c"))
	}
	return catalogue.ShellSyntax.Warn(
		report.Say("%s in %s refers to a variable with $, and %s passes that on unexpanded.", report.Name(syntax.Variable), file, manager),
		report.Say("write the value in full"))
}

func judgeObstacle(s *services.Service, o services.Obstacle) finding.List {
	at, k, manager := phrase.Line(o.File, o.Line), keysOf(s.Manager), report.Name(s.Manager)
	switch o.Kind {
	case services.Masked:
		unmask := report.Command("sudo systemctl unmask %s", report.Name(s.Name))
		if s.PerUser {
			unmask = report.Command("systemctl --user unmask %s", report.Name(s.Name))
		}
		return catalogue.ServiceNotLoaded.Fail(report.Say("The unit is masked: %s is empty, or a link to /dev/null.", at), unmask)
	case services.SecondCommand:
		return catalogue.ServiceNotLoaded.Fail(
			report.Say("%s adds a second command to the one in %s, so systemd refuses the unit.", at, report.Path(o.Detail)),
			report.Say("put an empty ExecStart= line before it, to replace the first"))
	case services.RelativePath:
		return catalogue.ServiceNotLoaded.Fail(
			report.Say("%s has a path that is not absolute, so systemd refuses the unit.", at), report.Say("write the path in full"))
	case services.RestartedOneshot:
		return catalogue.ServiceNotLoaded.Fail(
			report.Say("%s restarts a unit of Type=oneshot after it succeeds, so systemd refuses the unit.", at),
			report.Say("use Restart=on-failure, or another Type="))
	case services.NoLabel:
		return catalogue.ServiceNotLoaded.Fail(
			report.Say("%s has no Label, so launchd refuses the job.", at), report.Say("add a Label key with the job's name"))
	case services.NotOnSearchPath:
		return catalogue.CommandMissing.Fail(
			report.Say("%s gives a program without its directory, and none in %s has that name. %s does not look in the service's PATH.",
				at, report.List[report.Dir](strings.Split(o.Detail, ":")), manager),
			report.Say("give the program's absolute path in %s", k.command))
	case services.NoEnvFile:
		return catalogue.EnvFileMissing.Fail(
			report.Say("%s requires %s, which does not exist.", at, report.File(o.Detail)),
			report.Say("create it, or put a - before its path to make it optional"))
	case services.OtherRoot:
		return catalogue.ContainerServer.Unknown(
			report.Say("%s gives the service another root directory, which selfcheck does not follow.", at), DescribeUnchecked(s).Hint)
	case services.NoInstance:
		return catalogue.Unsupported.Unknown(
			report.Say("%s is a template, and what it starts depends on the instance.", at), report.Say("name one, as NAME@INSTANCE"))
	case services.UnsetVariable:
		return catalogue.UnsetReference.Unknown(
			report.Say("%s takes %s from supervisord's environment, and it is not set here.", at, report.Name(o.Detail)),
			report.Say("set it as supervisord has it, and check again"))
	}
	return catalogue.CommandMissing.Fail(
		report.Say("%s in %s is left with no command.", k.opening, at), report.Say("give it one with %s", k.command))
}
