package requirements

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/report"
)

// JudgeExtensions reports the extensions that this Python cannot load, and the first that is older than its source.
func JudgeExtensions(e *Extensions) finding.List {
	var findings finding.List
	if len(e.Foreign) > 0 {
		findings = catalogue.ExtensionForOtherPython.Warn(
			report.Say("Python %s cannot load %s, built only for another Python.", report.Version(e.Interpreter.Version),
				report.List[report.File](e.Foreign)), hintRebuild(e))
	}
	newer := map[string][]string{}
	for _, source := range e.Sources {
		if built, found := builtFrom(source, e.Built); found && source.Written.After(built.Written) {
			newer[built.Path] = append(newer[built.Path], source.Path)
		}
	}
	if i := slices.IndexFunc(e.Built, func(built DatedFile) bool { return newer[built.Path] != nil }); i >= 0 {
		built := e.Built[i]
		findings = append(findings, catalogue.ExtensionOutdated.Warn(
			report.Say("%s was built at %s, before the last change to %s.", report.File(built.Path), report.Time(built.Written),
				report.List[report.File](newer[built.Path])), hintRebuild(e))...)
	}
	return findings
}

// builtFrom returns the extension that a source is held against: its namesake, else the newest.
// A build makes anew only what a change bears on, so the others may rightly be older.
func builtFrom(source DatedFile, built []DatedFile) (DatedFile, bool) {
	stem := func(f DatedFile) string { return strings.TrimLeft(pyname.Top(filepath.Base(f.Path)), "_") }
	if namesakes := slices.DeleteFunc(slices.Clone(built), func(f DatedFile) bool { return stem(f) != stem(source) }); len(namesakes) > 0 {
		built = namesakes
	}
	if len(built) == 0 {
		return DatedFile{}, false
	}
	return slices.MaxFunc(built, func(a, b DatedFile) int { return a.Written.Compare(b.Written) }), true
}
