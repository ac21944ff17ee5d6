package skills

import (
	"path/filepath"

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
