package load

import (
	"maps"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

func judgeNative(native Native) finding.List {
	var findings finding.List
	for _, replacement := range worthReporting(native) {
		installed := report.Join(" ", report.File(replacement.Installed), phrase.Parenthesised(phrase.Release(replacement.By)))
		findings = append(findings, catalogue.OutsideLibrary.Warn(
			report.Say("%s is loaded in place of the installed %s.", describeLibrary(replacement.ChosenLibrary), installed),
			hintOtherLibrary(replacement.ChosenLibrary, report.Say("import the package that ships it first, before what loads the other")))...)
	}
	for _, soname := range slices.Sorted(maps.Keys(native.Builds)) {
		findings = append(findings, catalogue.TwoLibraryBuilds.Warn(
			report.Say("Several builds of %s are loaded: %s.", report.Name(soname), report.List[report.File](native.Builds[soname])),
			report.Say("install the packages that need it from one source"))...)
	}
	return findings
}

// worthReporting leaves out the replacements that another one has most likely pulled in.
func worthReporting(native Native) []Replacement {
	if native.Lacking.File != "" {
		return nil // the failure names the one that matters
	}
	replacements := slices.DeleteFunc(slices.Clone(native.Replacements), func(r Replacement) bool { return r.Variable == "" })
	if len(replacements) == 0 {
		replacements = native.Replacements
	}
	return replacements[:min(len(replacements), report.ListLimit)]
}
