package service

import (
	"errors"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// JudgeSearch judges the files that could not be read, and a name that nothing defines.
func JudgeSearch(q Question, found services.Result) finding.List {
	var findings finding.List
	for _, err := range found.Errs {
		if _, isSyntax := errors.AsType[*files.SyntaxError](err); isSyntax {
			findings = append(findings, catalogue.ConfigUnparsable.Unknown(report.Say("%s.", phrase.Fault(err)), report.Say("correct it, and check again"))...)
		} else {
			findings = append(findings, finding.Unreadable(report.Say("The definition is not known"), err)...)
		}
	}
	switch {
	case len(found.Services) > 0, len(findings) > 0:
		return findings
	case found.Crontab != "":
		return catalogue.Unsupported.Unknown(
			report.Say("%s is a crontab, and crontabs are not supported.", report.Path(found.Crontab)),
			report.Say("check the job's command with selfcheck binary, or its module with selfcheck import"))
	case q.Config != "":
		return catalogue.ServiceMissing.Fail(
			report.Say("%s does not define %s.", report.Path(q.Config), report.Name(q.Name)),
			report.Say("give the unit's file name, the job's Label, or the name in [program:NAME]"))
	case runtime.GOOS == "windows":
		return catalogue.Unsupported.Unknown(
			report.Say("%s may be a Windows service or a scheduled task, and those are not read.", report.Name(q.Name)),
			report.Command("selfcheck live --name %s", report.Name(q.Name)))
	}
	return catalogue.ServiceMissing.Fail(
		report.Say("No systemd unit, launchd job or supervisord program is named %s.", report.Name(q.Name)),
		report.Say("check the name, or name its file with --config; crontabs are not supported"))
}

// JudgeStart judges what a command would start. expected may be nil.
func JudgeStart(s *Start, expected *checkout.Place) finding.List {
	findings := withoutGuesses(s, launch.Judge(s.Resolved, expected))
	if file := s.decidingFile(); file != s.Service.File {
		for i, anomaly := range findings {
			if anomaly.Severity == report.SeverityError {
				findings[i].Message = report.Say("%s The deciding value is set in %s.", anomaly.Message, report.Path(file))
			}
		}
	}
	if s.isSkipped() {
		findings = excused(findings, expected)
	}
	// A place that the user names settles which copy is meant.
	if expected == nil {
		findings = append(findings, judgeNamesake(s)...)
	}
	return append(findings, judgeSecrets(s)...)
}

// JudgeSkipped judges an optional command whose program the manager does not find.
func JudgeSkipped(s *services.Service, c services.Command, expected *checkout.Place) finding.List {
	return excused(judgeObstacle(s, *c.Obstacle), expected)
}

// excused makes warnings of the failures of an optional command, unless the user expects code of it.
func excused(findings finding.List, expected *checkout.Place) finding.List {
	if expected != nil {
		return findings
	}
	for i, anomaly := range findings {
		if anomaly.Severity == report.SeverityError {
			findings[i].Message = report.Say("%s systemd goes on without it, because of the - before the command.", anomaly.Message)
		}
	}
	return finding.Lowered(findings, report.SeverityWarning)
}

// withoutGuesses keeps a failure to find something only if the manager's own state has no part in it.
func withoutGuesses(s *Start, findings finding.List) finding.List {
	manager, kind := report.Name(s.Service.Manager), s.Resolved.Kind
	notFound := s.Resolved.Code() == ""
	// systemd's system manager and launchd have a fixed PATH. The others inherit or import theirs.
	pathInherited := s.Service.Manager == services.Supervisord || s.Service.Manager == services.Systemd && s.Service.PerUser
	pathAssumed := pathInherited && s.Service.SetIn["PATH"] == ""
	var doubt, next report.Message
	switch {
	case !notFound:
		return findings
	case len(s.Service.Open) > 0:
		doubt = report.Say("That is without a value for %s, which %s may have.", report.List[report.Name](s.Service.Open), manager)
		next = report.Say("set or spell out that value in %s", report.Path(s.Command.File))
	case pathAssumed && kind == launcher.Unstartable && !strings.Contains(s.Resolved.LastCommand().Name, "/"):
		doubt = report.Say("%s may have been given another PATH.", manager)
		next = report.Say("give the program's absolute path, or set PATH, in %s", report.Path(s.Command.File))
	default:
		return findings
	}
	for i, anomaly := range findings {
		if anomaly.Severity == report.SeverityError {
			findings[i].Message, findings[i].Hint = report.Say("%s %s", anomaly.Message, doubt), next
		}
	}
	return finding.Lowered(findings, report.SeverityUnknown)
}

func judgeNamesake(s *Start) finding.List {
	if s.Namesake == nil {
		return nil
	}
	own, other := s.Release, s.Namesake.Release
	bothKnown := own.Version != "" && other.Version != ""
	if !bothKnown || own.Name != other.Name || own.Version == other.Version {
		return nil
	}
	return catalogue.ServiceOtherVersion.Warn(
		report.Say("%s starts %s %s from %s, but %s in your shell is %s.", report.Path(s.Command.File), report.Name(own.Name),
			report.Version(own.Version), report.Path(own.Place), report.Path(s.Namesake.Path), report.Version(other.Version)),
		report.Say("correct %s in that file and restart the service; if that copy is meant, name it with --expect", keysOf(s.Service.Manager).command))
}

// judgeSecrets names each secret together with the file that holds it.
func judgeSecrets(s *Start) finding.List {
	var order []string
	byFile := map[string][]audit.Item{}
	for _, item := range s.Resolved.Audit {
		file := s.fileOf(item)
		if !slices.Contains(order, file) {
			order = append(order, file)
		}
		byFile[file] = append(byFile[file], item)
	}
	var findings finding.List
	for _, file := range order {
		part := *s.Resolved
		part.Audit, part.Asked.Source.Config = byFile[file], report.Path(file)
		findings = append(findings, launch.JudgeSecrets(&part)...)
	}
	return findings
}
