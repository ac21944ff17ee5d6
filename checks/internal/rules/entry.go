package rules

import (
	"cmp"
	"errors"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// Configs judges the search for a server's name. A broken file stands in the
// way only if it may hold the answer: when nothing else does, or when it has
// the name and belongs to a client that answered.
func Configs(server string, found mcpconfig.Result) Findings {
	var findings Findings
	for _, broken := range found.Broken {
		answered := slices.ContainsFunc(found.Servers, func(s mcpconfig.Server) bool { return s.Client == broken.Client })
		_, wasRead := errors.AsType[*files.SyntaxError](broken.Err)
		finding := configUnparsable.unknown(
			say("%s, so %s takes no server from it.", evidence.Fault(broken.Err), name(broken.Client)), say("correct the file there, and check again"))
		if errors.Is(broken.Err, files.ErrTooLarge) {
			finding = overLimit.unknown(
				say("A config of %s cannot be searched: %s. The client may well accept it.", name(broken.Client), evidence.Fault(broken.Err)),
				say("copy the entry into a smaller file, and name that with --config and --client"))
		} else if !wasRead {
			finding = Unreadable(say("A config of %s cannot be searched", name(broken.Client)), broken.Err)
		}
		switch {
		case len(found.Servers) == 0, answered && (broken.Mentions || !wasRead):
		case broken.Mentions:
			finding[0].Severity = report.SeverityWarning
		default:
			continue
		}
		findings = append(findings, finding...)
	}
	if len(found.Servers) > 0 || len(findings) > 0 {
		return findings
	}
	where := say("No MCP client's config was found for this directory or this user, so nothing defines %s.", name(server))
	if len(found.Searched) > 0 {
		where = say("No server is named %s in %s.", name(server), report.List[path](found.Searched))
	}
	return serverMissing.fail(where, say("check the name and its letter case, run from the project's directory, or name the file with --config"))
}

// Off says why a client would not start a server.
func Off(server string, e mcpconfig.Server) Findings {
	off := e.Off
	if off == nil {
		return nil
	}
	file, field, client := say("%s", evidence.Config(off.File)), name(off.Field), name(e.Client)
	if off.Line > 0 {
		file = evidence.Line(off.File, off.Line)
	}
	kind, why, next := serverNotLoaded, message{}, message{}
	switch off.Reason {
	case mcpconfig.Disabled, mcpconfig.SwitchedOff:
		kind, why, next = serverDisabled, say("it is switched off by the key %s in %s", field, file), say("enable it there, and restart %s", client)
	case mcpconfig.NotRegistered:
		why, next = say("%s has no valid record of it", file), say("register it there, and refresh the agent")
	case mcpconfig.RejectedFile:
		why, next = say("it rejects %s for its %s", file, field), say("take out each %s", field)
	case mcpconfig.RejectedEntry:
		why, next = say("it rejects the field %s in %s", field, file), join(": it takes ", say("correct that field"), name(off.Want))
	case mcpconfig.Untrusted:
		why, next = say("%s marks the project as not trusted", file), say("trust the project, or define the server for your user")
	case mcpconfig.Replaced:
		why, next = say("the managed %s replaces every other config", file), say("ask whoever manages that file to add it")
	case mcpconfig.WrongKey:
		why, next = say("it stands under %s in %s", field, file), say("move it under %s", name(off.Want))
	case mcpconfig.WrongFile:
		why, next = say("it takes no servers from %s", file), say("move the entry to one of its MCP configs")
	}
	if off.Verified {
		return kind.fail(say("%s does not start %s: %s.", client, name(server), why), next)
	}
	what := say("%s is reported not to start %s: %s. That rule is not verified.", client, name(server), why)
	if off.Reason == mcpconfig.RejectedFile || off.Reason == mcpconfig.RejectedEntry {
		return kind.warn(what, next)
	}
	return kind.unknown(what, next)
}

// References judges how an entry comes by its values. With running set, the
// variables are those of the client itself.
func References(s *gather.Server, running bool) Findings {
	e := s.Entry
	var findings Findings
	var hardcoded []report.Value
	for _, item := range e.Audit {
		if item.Class == mcpconfig.Hardcoded {
			hardcoded = append(hardcoded, evidence.Item(item))
		}
		for _, ref := range item.References {
			if _, set := e.Env[ref.Variable]; !s.Expands || item.Position == 0 || !set {
				findings = append(findings, reference(s, item, ref, running)...)
			}
		}
	}
	findings = findings[:min(len(findings), 2*report.ListLimit)]
	for _, missing := range e.MissingFiles {
		findings = append(findings, envFileMissing.failUnless(!missing.Aborts,
			say("The entry's %s is of no use: %s.", name(missing.Field), evidence.Fault(missing.Err)), say("create %s, or take it out of the entry", path(missing.Path)))...)
	}
	if len(e.IgnoredEnv) > 0 {
		findings = append(findings, variableIgnored.warn(
			say("%s does not let an entry set %s.", name(e.Client), report.List[name](e.IgnoredEnv)), say("start the server through env, or by absolute paths"))...)
	}
	if len(hardcoded) > 0 {
		findings = append(findings, hardcodedSecret.warn(
			say("%s holds a secret in plain text: %s.", evidence.Config(e.Winner.File), join(", ", hardcoded[:min(len(hardcoded), report.ListLimit)]...)),
			say("keep it out of version control; replace the secret if the file was ever shared"))...)
	}
	return findings
}

func reference(s *gather.Server, item mcpconfig.Item, ref mcpconfig.Reference, running bool) Findings {
	client, target := name(s.Entry.Client), join(" to ", say("a reference"), name(ref.Variable))
	variable := name(cmp.Or(ref.Variable, "a variable"))
	if ref.Variable == item.Name {
		target = say("a reference")
	}
	switch {
	case ref.Literal:
		next := say("have the server read the value from a file, or start it through a script that sets it")
		if ref.Instead != "" {
			next = say("use what %s knows: %s", client, name(ref.Instead))
		} else if !item.Secret {
			next = say("write the value out in the entry")
		}
		// What is not followed may be a shell, which fills in its own arguments.
		mayExpand := s.Expands || s.Shell == nil && (s.Kind == launcher.Opaque || s.Kind == launcher.WindowsOnly)
		if !ref.Verified || mayExpand && item.Position > 0 {
			return literalReference.warn(say("The %s has %s in a form that %s is not known to expand.", evidence.Item(item), target, client), next)
		}
		return literalReference.fail(say("The %s has %s, which %s passes on as written.", evidence.Item(item), target, client), next)
	case ref.Unset && running:
		return unsetReference.fail(
			say("The %s refers to %s, which is not set in the running %s.", evidence.Item(item), variable, client), say("set it where %s is started, and restart it", client))
	case ref.Unset:
		return unsetReference.warn(
			say("The %s refers to %s, which is not set here.", evidence.Item(item), variable), say("set it where %s is started; --client-pid checks the running client", client))
	}
	return nil
}

// InClient says whose entry the findings are about, where there are several.
func InClient(e mcpconfig.Server, findings Findings) Findings {
	for i := range findings {
		findings[i].Message = say("For %s (%s): %s", name(e.Client), evidence.Config(e.Winner.File), findings[i].Message)
	}
	return findings
}

// ClientProcess says why a running client cannot be looked at.
func ClientProcess(pid int, err error) Findings {
	findings := Process(pid, err)
	if code(findings[0].Code) == processGone {
		findings[0].Hint = say("find the client's current id with ps or pgrep")
	}
	return findings
}

// ClientEnvironment says why a running client's variables are not known.
func ClientEnvironment(p *gather.Process) Findings {
	findings := Environment(p, p.EnvErr)
	if errors.Is(p.EnvErr, procinfo.ErrWiped) {
		findings[0].Message = say("Process %s has overwritten its environment with a title.", number(p.PID))
		findings[0].Hint = say("pass the id of one of its children, or its PATH with --search-path")
	}
	return findings
}
