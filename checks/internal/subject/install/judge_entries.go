package install

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/report"
)

// JudgeEntries reports the entry points whose module does not exist.
func JudgeEntries(d *Distribution, unfound []UnfoundEntry) finding.List {
	// A search proves nothing where a directory is closed, or a package makes its submodules as it runs.
	missing := slices.DeleteFunc(slices.Clone(unfound), func(entry UnfoundEntry) bool {
		return entry.Import.Denied != nil || !finding.Failed(imports.JudgeMissing(entry.Import))
	})
	if len(missing) == 0 {
		return nil
	}
	first, next := missing[0], installer.Reinstall(d.Interpreter, d.Dist)
	if d.Dist.Kind != dist.Regular {
		next = report.Say("correct it in the project's settings if it is still there; then %s", next)
	}
	return catalogue.EntryPointMissing.Warn(report.Join(" ",
		report.Say("The entry point %s (%s) of %s names the module %s, which does not exist.", report.Name(first.Name),
			report.Name(first.Group), report.Name(d.Dist.Name), report.Module(first.Module)),
		phrase.When(len(missing) > 1, report.Say("%s entry points in all have no module.", report.Number(len(missing))))), next)
}
