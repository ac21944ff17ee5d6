package skills

import (
	"path/filepath"

	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/live"
	"selfcheck/report"
)

// Show lists the skills.
func Show(b *Bundle) []report.Evidence {
	var names []string
	for _, s := range b.Skills {
		names = append(names, filepath.Base(s.Path))
	}
	return []report.Evidence{report.Fact("skills", report.List[report.Name](names))}
}

func showImport(im *imports.Import) report.Evidence {
	return report.Fact("imports", report.Say("%s: %s", report.Module(im.Module), imports.DescribeLoaded(im)))
}

func showLoaded(m *live.LoadedModule) report.Evidence {
	return report.Fact("live", report.Say("%s: %s", report.Module(m.Name), live.DescribeLive(m)))
}
