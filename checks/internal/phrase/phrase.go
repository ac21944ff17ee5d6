// Package phrase words the facts that several subjects show: errors, lines of
// files, installs and long lists.
package phrase

import "selfcheck/report"

// Line names a line of a file, or the whole file for line 0.
func Line(file string, line int) report.Message {
	if line == 0 {
		return report.Say("%s", report.Path(file))
	}
	return report.Say("%s, line %s", report.Path(file), report.Number(line))
}

// Few shows the first items of a list under one key, and then the total.
func Few[T any](items []T, describe func(T) report.Evidence) []report.Evidence {
	const limit = 2 * report.ListLimit
	var shown []report.Evidence
	for _, item := range items[:min(len(items), limit)] {
		shown = append(shown, describe(item))
	}
	if len(items) > limit {
		shown = append(shown, report.Fact("more", report.Say("... (%s in all)", report.Number(len(items)))))
	}
	return shown
}

// When returns m, or else a message that is left out.
func When(condition bool, m report.Message) report.Message {
	if condition {
		return m
	}
	return report.Message{}
}

func Parenthesised(m report.Message) report.Message {
	if m.Empty() {
		return m
	}
	return report.Say("(%s)", m)
}
