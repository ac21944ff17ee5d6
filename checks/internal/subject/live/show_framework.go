package live

import "selfcheck/report"

// showResolvedVenv says that a link on the way to the venv may have moved unseen.
func showResolvedVenv(run *Running) []report.Unchecked {
	if run.ResolvedVenv == "" {
		return nil
	}
	return []report.Unchecked{{
		What: report.Say("whether a link that led to its venv has moved, since a framework Python keeps no trace of one"),
		Hint: report.Say("see that the path which starts it still leads to %s", report.Dir(run.ResolvedVenv)),
	}}
}
