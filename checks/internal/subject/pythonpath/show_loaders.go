package pythonpath

import (
	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

// ShowLoaders lists the entries of the other variables that load code.
func ShowLoaders(entries []LoaderEntry) []report.Evidence {
	return phrase.Few(entries, func(e LoaderEntry) report.Evidence {
		notes := report.Join("; ",
			phrase.When(e.Allowed, report.Say("allowed")), phrase.When(e.Empty, report.Say("empty, so the current directory")),
			phrase.When(e.Gone, report.Say("gone")),
			phrase.When(len(e.Hides) > 0, report.Say("hides %s", report.List[report.Name](e.Hides))), e.describeLoaded())
		return report.Fact("loads code", report.Join(": ", report.Name(e.Variable), e.describePlace(), notes))
	})
}

func (e LoaderEntry) describePlace() report.Value {
	switch {
	case e.Path == "":
		return report.Say("text that is not a path")
	case e.IsDir:
		return report.Dir(e.Path)
	}
	return report.File(e.Path)
}

func (e LoaderEntry) describeLoaded() report.Message {
	return phrase.When(len(e.Loaded) > 0, report.Say("the process has loaded %s", report.List[report.Name](e.Loaded)))
}

func firstFew(items []report.Value) report.Message {
	shown := items[:min(len(items), report.ListLimit)]
	return report.Join("; ", report.Join("; ", shown...), phrase.When(len(shown) < len(items), report.Say("... (%s in all)", report.Number(len(items)))))
}
