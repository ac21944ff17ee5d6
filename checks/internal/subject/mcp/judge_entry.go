package mcp

import (
	"errors"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// JudgeConfigs judges the search for a server's name. A broken file stands in the
// way only if it may hold the answer: when nothing else does, or when it has
// the name and belongs to a client that answered.
func JudgeConfigs(server string, found mcpconfig.Result) finding.List {
	var findings finding.List
	for _, broken := range found.Broken {
		answered := slices.ContainsFunc(found.Servers, func(s mcpconfig.Server) bool { return s.Client == broken.Client })
		_, wasRead := errors.AsType[*files.SyntaxError](broken.Err)
		problem := catalogue.ConfigUnparsable.Unknown(
			report.Say("%s, so %s takes no server from it.", phrase.Fault(broken.Err), report.Name(broken.Client)),
			report.Say("correct the file there, and check again"))
		if broken.Fatal {
			problem[0].Message = report.Say("%s, so %s does not start at all.", phrase.Fault(broken.Err), report.Name(broken.Client))
		}
		if errors.Is(broken.Err, files.ErrTooLarge) {
			problem = catalogue.OverLimit.Unknown(
				report.Say("A config of %s cannot be searched: %s. The client may well accept it.", report.Name(broken.Client),
					phrase.Fault(broken.Err)),
				report.Say("copy the entry into a smaller file, and name that with --config and --client"))
		} else if !wasRead {
			problem = finding.Unreadable(report.Say("A config of %s cannot be searched", report.Name(broken.Client)), broken.Err)
		}
		switch {
		case len(found.Servers) == 0, broken.Fatal, answered && (broken.Mentions || !wasRead):
		case broken.Mentions:
			problem[0].Severity = report.SeverityWarning
		default:
			continue
		}
		findings = append(findings, problem...)
	}
	if len(found.Servers) > 0 || len(findings) > 0 {
		return findings
	}
	if found.Unfollowed != "" {
		return catalogue.Unsupported.Unknown(
			report.Say("%s defines %s, and selfcheck does not follow that kind of plugin or extension.", report.Path(found.Unfollowed),
				report.Name(server)),
			report.Say("check its code directly, with selfcheck mcp --module or selfcheck binary"))
	}
	where := report.Say("No MCP client's config was found for this directory or this user, so nothing defines %s.", report.Name(server))
	if len(found.Searched) > 0 {
		where = report.Say("No server is named %s in %s.", report.Name(server), report.List[report.Path](found.Searched))
	}
	return catalogue.ServerMissing.Fail(where,
		report.Say("check the name and its letter case, run from the project's directory, or name the file with --config"))
}

// JudgeOff says why a client would not start a server.
func JudgeOff(server string, e mcpconfig.Server) finding.List {
	off := e.Off
	if off == nil {
		return nil
	}
	file, field, client := report.Say("%s", DescribeConfig(off.File)), report.Name(off.Field), report.Name(e.Client)
	if off.Line > 0 {
		file = phrase.Line(off.File, off.Line)
	}
	kind, why, next := catalogue.ServerNotLoaded, report.Message{}, report.Message{}
	switch off.Reason {
	case mcpconfig.Disabled, mcpconfig.SwitchedOff:
		kind, why, next = catalogue.ServerDisabled, report.Say("it is switched off by the key %s in %s", field, file),
			report.Say("enable it there, and restart %s", client)
	case mcpconfig.NotRegistered:
		why, next = report.Say("%s has no valid record of it", file), report.Say("register it there, and refresh the agent")
	case mcpconfig.RejectedFile:
		why, next = report.Say("it rejects %s for its %s", file, field), report.Say("take out each %s", field)
		if off.Want != "" {
			next = report.Say("save it as %s", report.Name(off.Want))
		}
	case mcpconfig.RejectedEntry:
		why, next = report.Say("it rejects the field %s in %s", field, file),
			report.Join(": it takes ", report.Say("correct that field"), report.Name(off.Want))
	case mcpconfig.Untrusted:
		why, next = report.Say("%s marks the project as not trusted", file),
			report.Say("trust the project, or define the server for your user")
	case mcpconfig.AwaitsTrust:
		return kind.Unknown(report.Say("%s does not start %s until you trust this project, and %s has no record that you do.",
			client, report.Name(server), file), report.Say("start %s here, and answer its question about trust", client))
	case mcpconfig.OtherDirectory:
		why, next = report.Say("it reads %s only when it is started in that project's own directory", file),
			report.Say("start %s there, and check from there", client)
	case mcpconfig.Eclipsed:
		why, next = report.Say("it passes over %s because of %s", DescribeConfig(e.Winner.File), file),
			report.Say("move the entry to a config that %s reads", client)
	case mcpconfig.RejectedConfig:
		why, next = report.Say("it refuses its whole config, since an entry in %s has %s", file, field), report.Say("correct that entry")
	case mcpconfig.Unconfigured:
		why, next = report.Say("a required option under %s in %s has no value", field, file), report.Say("set its options in %s", client)
	case mcpconfig.Replaced:
		why, next = report.Say("the managed %s replaces every other config", file), report.Say("ask whoever manages that file to add it")
	case mcpconfig.WrongKey:
		why, next = report.Say("it stands under %s in %s", field, file), report.Say("move it under %s", report.Name(off.Want))
	case mcpconfig.WrongFile:
		why, next = report.Say("it takes no servers from %s", file), report.Say("move the entry to one of its MCP configs")
	}
	if off.Verified {
		return kind.Fail(report.Say("%s does not start %s: %s.", client, report.Name(server), why), next)
	}
	what := report.Say("%s is reported not to start %s: %s. That rule is not verified.", client, report.Name(server), why)
	if off.Reason == mcpconfig.RejectedFile || off.Reason == mcpconfig.RejectedEntry {
		return kind.Warn(what, next)
	}
	return kind.Unknown(what, next)
}

// JudgeInClient says whose entry the findings are about, where there are several.
func JudgeInClient(e mcpconfig.Server, findings finding.List) finding.List {
	for i := range findings {
		findings[i].Message = report.Say("For %s (%s): %s", report.Name(e.Client), DescribeConfig(e.Winner.File), findings[i].Message)
	}
	return findings
}

// JudgeClientProcess says why a running client cannot be looked at.
func JudgeClientProcess(pid int, err error) finding.List {
	findings := process.Judge(pid, err)
	if catalogue.Code(findings[0].Code) == catalogue.ProcessGone {
		findings[0].Hint = report.Say("find the client's current id with ps or pgrep")
	}
	return findings
}

// JudgeClientEnvironment says why a running client's variables are not known.
func JudgeClientEnvironment(p *process.Process) finding.List {
	findings := process.JudgeEnvironment(p, p.EnvErr)
	if errors.Is(p.EnvErr, procinfo.ErrWiped) {
		findings[0].Message = report.Say("Process %s has overwritten its environment with a title.", report.PID(p.PID))
		findings[0].Hint = report.Say("pass the id of one of its children, or its PATH with --search-path")
	}
	return findings
}
