package phrase

import (
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/report"
)

// Release names a distribution, which may be nil, and its version.
func Release(d *dist.Dist) report.Message {
	if d == nil {
		return report.Message{}
	}
	return report.Join(" ", report.Name(d.Name), report.Version(d.Version))
}

// Install describes how a distribution, which may be nil, was installed.
func Install(d *dist.Dist) report.Message {
	if d == nil {
		return report.Message{}
	}
	kind := report.Say("regular install")
	switch {
	case d.Kind == dist.Editable:
		kind = report.Say("editable")
	case d.Kind == dist.FromDirectory:
		kind = report.Say("copied from %s", report.Dir(d.Source))
	case d.Kind == dist.FromGit && d.Source != "":
		kind = report.Say("built from %s of %s", report.Commit(d.Commit), report.Dir(d.Source))
	case d.Kind == dist.FromGit:
		kind = report.Say("built from %s of %s", report.Commit(d.Commit), report.Repository(d.URL))
	case d.Kind == dist.Leftover:
		kind = report.Say("not installed: only %s", report.Path(d.Dir))
	}
	return report.Join(", ", Release(d), kind, When(d.Installer != "", report.Say("by %s", report.Name(d.Installer))))
}
