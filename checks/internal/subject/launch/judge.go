package launch

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// Judge judges the code that a launch comes to. expected may be nil.
func Judge(s *Resolution, expected *checkout.Place) finding.List {
	src := s.Asked.Source
	var findings finding.List
	switch {
	case s.Node != nil && s.Node.Rejected:
		findings = rejectedOption(s)
	case s.Kind == launcher.Code, s.Kind == launcher.Python:
		findings = slices.Concat(oldArchive(s), judgeCode(s, expected), outsideEngines(s), floating(s))
	case expected != nil && expected.IsOtherWorktree(s.Unbuilt):
		findings = catalogue.OtherWorktree.Fail(
			report.Say("%s builds %s from %s, not from %s. That is another worktree of the same repository.", src.Opening, src.Built,
				report.Path(s.Unbuilt.Path), report.Path(expected.Path)),
			report.Say("correct %s in %s", src.Definition, src.Config))
	default:
		findings = literalTilde(s, notStarted(s))
	}
	if s.Unsynced && finding.Failed(findings) {
		return catalogue.NotFetched.Unknown(
			report.Say("%s But uv run installs before it starts, and the venv on disk may be behind.", findings[0].Message),
			report.Say("run uv sync there, or start %s once; then check again", src.Started))
	}
	return findings
}

// JudgeSecrets warns of the secrets that a definition spells out.
func JudgeSecrets(s *Resolution) finding.List {
	var hardcoded []report.Value
	for _, item := range s.Audit {
		if item.Class == audit.Hardcoded && len(hardcoded) < report.ListLimit {
			hardcoded = append(hardcoded, DescribeItem(item))
		}
	}
	if len(hardcoded) == 0 {
		return nil
	}
	return catalogue.HardcodedSecret.Warn(
		report.Say("%s holds a secret in plain text: %s.", s.Asked.Source.Config, report.Join(", ", hardcoded...)),
		report.Say("keep it out of version control; replace the secret if the file was ever shared"))
}

// Steers reports whether a value has a say in the place at which a launch ended.
func Steers(s *Resolution, item audit.Item) bool {
	sought := s.Path
	switch s.Kind {
	case launcher.Python:
		movesImports := item.Name == "PYTHONPATH" || item.Name == "PYTHONHOME"
		return movesImports || item.Name == "PATH" && s.LastCommand().Searched
	case launcher.Remote:
		return item.Name == "command" || item.Place == audit.InURL
	case launcher.Unstartable:
		sought = s.LastCommand().Name
	case launcher.Code, launcher.NoSuchCommand:
		return false
	}
	switch {
	case item.Place == audit.InField:
		return item.Name == "command" || item.Name == "cwd"
	case item.Place != audit.InArgument:
		return item.Name == "PATH" && s.Kind == launcher.Unstartable
	case s.Shell != nil:
		return !item.Secret
	case item.Position == 0 || item.Position > len(s.Asked.Args):
		return false
	}
	arg := strings.TrimPrefix(s.Asked.Args[item.Position-1], item.Name+"=")
	return strings.HasSuffix(sought, strings.TrimLeft(filepath.Clean(arg), "./"))
}
