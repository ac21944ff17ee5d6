package mcp

import (
	"cmp"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/report"
)

// JudgeReferences judges how an entry comes by its values. With running set, the
// variables are those of the client itself.
func JudgeReferences(s *Server, running bool) finding.List {
	e := s.Entry
	var findings finding.List
	for _, item := range s.Assumed.Audit {
		for _, ref := range item.References {
			if _, set := e.Env[ref.Variable]; !s.Assumed.Expands || item.Position == 0 || !set {
				findings = append(findings, reference(s, item, ref, running)...)
			}
		}
	}
	findings = findings[:min(len(findings), 2*report.ListLimit)]
	for _, missing := range e.MissingFiles {
		findings = append(findings, catalogue.EnvFileMissing.FailUnless(!missing.Aborts,
			report.Say("The entry's %s is of no use: %s.", report.Name(missing.Field), phrase.Fault(missing.Err)),
			report.Say("create %s, or take it out of the entry", report.Path(missing.Path)))...)
	}
	if len(e.IgnoredEnv) > 0 {
		findings = append(findings, catalogue.VariableIgnored.Warn(
			report.Say("%s does not let an entry set %s.", report.Name(e.Client), report.List[report.Name](e.IgnoredEnv)),
			report.Say("start the server through env, or by absolute paths"))...)
	}
	return append(findings, launch.JudgeSecrets(s.Assumed)...)
}

func reference(s *Server, item audit.Item, ref audit.Reference, running bool) finding.List {
	client, target := report.Name(s.Entry.Client), report.Join(" to ", report.Say("a reference"), report.Name(ref.Variable))
	variable := report.Name(cmp.Or(ref.Variable, "a variable"))
	if ref.Variable == item.Name {
		target = report.Say("a reference")
	}
	switch {
	case ref.Literal:
		next := report.Say("have the server read the value from a file, or start it through a script that sets it")
		if ref.Instead != "" {
			next = report.Say("use what %s knows: %s", client, report.Name(ref.Instead))
		} else if !item.Secret {
			next = report.Say("write the value out in the entry")
		}
		// What is not followed may be a shell, which fills in its own arguments.
		notFollowed := s.Assumed.Kind == launcher.Opaque || s.Assumed.Kind == launcher.WindowsOnly
		mayExpand := s.Assumed.Expands || s.Assumed.Shell == nil && notFollowed
		if !ref.Verified || mayExpand && item.Position > 0 {
			return catalogue.LiteralReference.Warn(
				report.Say("The %s has %s in a form that %s is not known to expand.", launch.DescribeItem(item), target, client), next)
		}
		return catalogue.LiteralReference.Fail(
			report.Say("The %s has %s, which %s does not take for one.", launch.DescribeItem(item), target, client), next)
	case ref.Unset && running:
		return catalogue.UnsetReference.Fail(
			report.Say("The %s refers to %s, which is not set in the running %s.", launch.DescribeItem(item), variable, client),
			report.Say("set it where %s is started, and restart it", client))
	case ref.Unset:
		return catalogue.UnsetReference.Warn(
			report.Say("The %s refers to %s, which is not set here.", launch.DescribeItem(item), variable),
			report.Say("set it where %s is started; --client-pid checks the running client", client))
	}
	return nil
}
