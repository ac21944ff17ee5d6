package command

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// pointingOffPath makes a copy off PATH the hint of each finding that it may cure.
func pointingOffPath(findings finding.List, copies []OffPathCopy, wantedVersion string) finding.List {
	for i, found := range findings {
		at := slices.IndexFunc(copies, func(other OffPathCopy) bool {
			switch catalogue.Code(found.Code) {
			case catalogue.CommandMissing:
				return true
			case catalogue.VersionMismatch:
				return other.Version == "" || len(checkout.JudgeVersion(report.Message{}, other.Version, wantedVersion)) == 0
			}
			return false
		})
		if at >= 0 {
			findings[i].Hint = adviseOffPath(copies[at].Program)
		}
	}
	return findings
}

func adviseOffPath(p *executable.Program) report.Message {
	dir := report.Dir(filepath.Dir(p.Path()))
	if p.Shim != nil {
		return report.Say("%s, but its shims are not on PATH: put %s first", DescribeShim(p.Shim), dir)
	}
	return report.Say("if you mean %s, run it by that path, or put %s first on PATH", report.Path(p.Path()), dir)
}
