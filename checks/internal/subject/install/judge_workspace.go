package install

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

func judgeNamelessMember(m Member) finding.List {
	if m.Err != nil {
		return finding.Unreadable(report.Say("The member in %s cannot be checked", report.Dir(m.Dir)), m.Err)
	}
	return nil // uv skips a directory whose pyproject.toml holds only settings
}

// judgeNoMemberInstalled keeps a workspace from passing when none of its packages was checked.
func judgeNoMemberInstalled(w *Workspace) finding.List {
	if !slices.ContainsFunc(w.Members, func(m Member) bool { return !m.NoPackage }) {
		return nil
	}
	return catalogue.NothingToCompare.Unknown(report.Say("No member of the workspace in %s is installed.", report.Dir(w.Root.Dir)),
		report.Command("uv sync --all-packages"))
}

// judgeApplicationElsewhere is for an expectation that only an install could meet.
func judgeApplicationElsewhere(d *Distribution, expected string) finding.List {
	return catalogue.NothingToCompare.Unknown(
		report.Say("%s is no package, so there is no install to hold against what is expected.", report.Dir(d.Local.Dir)),
		report.Say("name the module: selfcheck import MODULE --expect %s", report.Quoted(report.Dir(expected))))
}

// withoutSymptoms drops what the members say of their requirements while one of them is missing.
func withoutSymptoms(warnings, failures finding.List) finding.List {
	if slices.ContainsFunc(failures, catalogue.DistributionMissing.Is) {
		return slices.DeleteFunc(slices.Clone(warnings), catalogue.RequirementUnmet.Is)
	}
	return warnings
}
