package install

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/report"
)

// JudgeDeclared reports what pyproject.toml has gained since the install.
func JudgeDeclared(e *Editable) finding.List {
	d, p := e.Install.Dist, e.Project
	if p == nil {
		return nil
	}
	// A dependency that has left an extra is one that nothing has installed.
	dependencies := lacking(p.Requirements, append([]string{d.Name}, d.Requires...))
	dependencies = append(dependencies, lacking(p.Extras, slices.Concat([]string{d.Name}, d.Requires, d.Extras, dependencies))...)
	scripts := slices.DeleteFunc(slices.Clone(p.Scripts), func(script string) bool { return d.EntryPoints[script] == p.EntryPoints[script] })
	for i, script := range scripts {
		if d.EntryPoints[script] != "" {
			scripts[i] += " = " + p.EntryPoints[script]
		}
	}
	var gained []report.Value
	if len(dependencies) > 0 {
		gained = append(gained, report.Say("the dependency %s", report.List[report.Name](dependencies)))
	}
	if len(scripts) > 0 {
		gained = append(gained, report.Say("the script %s", report.List[report.Name](scripts)))
	}
	if len(gained) == 0 {
		return finding.Unreadable(report.Say("The project's dependencies and scripts cannot be checked"), p.Err)
	}
	return catalogue.MetadataStale.Fail(
		report.Say("%s declares %s, which the installed metadata lacks.", report.Path(p.File()), report.Join(" and ", gained...)),
		installer.InstallEditable(e.Install.Interpreter, d, p.Dir))
}

// lacking returns the names in requirements that are not among known, once each.
func lacking(requirements, known []string) []string {
	have := map[string]bool{}
	for _, distribution := range known {
		have[pyname.Identifier(distribution)] = true
	}
	var names []string
	for _, requirement := range requirements {
		if wanted := pyname.OfRequirement(requirement); pyname.IsDistribution(wanted) && !have[pyname.Identifier(wanted)] {
			names, have[pyname.Identifier(wanted)] = append(names, wanted), true
		}
	}
	return names
}
