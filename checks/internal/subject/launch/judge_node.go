package launch

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/report"
)

func rejectedOption(s *Resolution) finding.List {
	src, n := s.Asked.Source, s.Node
	option, next := report.Say("an option"), report.Say("remove it in %s, or use a Node that has it", src.Config)
	if n.RejectedName != "" {
		option = report.Say("%s", report.Name(n.RejectedName))
	}
	if slices.Contains(npxSwitches, n.RejectedName) {
		next = report.Say("these are arguments for npx: make npx the command in %s", src.Config)
	}
	return catalogue.NodeOptionRejected.Fail(report.Say("%s gives %s to %s, which rejects it.", src.Opening, option, describeNode(n)), next)
}

func outsideEngines(s *Resolution) finding.List {
	n := s.Node
	if n == nil || n.Engines == "" {
		return nil
	}
	if allowed, err := version.NPM.Satisfies(n.Version, n.Engines); allowed || err != nil {
		return nil
	}
	return catalogue.NodeOutsideEngines.Warn(
		report.Join(" ", report.Say("%s asks for Node %s, and would run on %s.", describeRelease(n.Owner), report.Version(n.Engines), describeNode(n)),
			phrase.When(n.ByShebang, report.Say("That is the one that its shebang finds."))),
		report.Say("name a fitting node by its full path in %s, or put its directory first on PATH there", s.Asked.Source.Config))
}
