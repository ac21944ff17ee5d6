package process

import (
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

// DescribeRestart says which process to restart so that p starts afresh.
func DescribeRestart(p *Process) report.Message {
	if p.Master != 0 {
		return report.Say("restart the master, process %s", report.PID(p.Master))
	}
	return report.Say("restart process %s", report.PID(p.PID))
}

func describeAll(processes []Ancestor) report.Message {
	var shown []report.Value
	for _, p := range processes[:min(len(processes), report.ListLimit)] {
		if p.Program == "" {
			shown = append(shown, report.PID(p.PID))
		} else {
			shown = append(shown, report.Say("%s[%s]", report.Name(p.Program), report.PID(p.PID)))
		}
	}
	if len(processes) > len(shown) {
		shown = append(shown, report.Say("... (%s in all)", report.Number(len(processes))))
	}
	return report.Join(", ", shown...)
}

func showPassedOver(n Named) []report.Evidence {
	return []report.Evidence{report.Fact("passed over",
		phrase.When(len(n.PassedOver) > 0, report.Say("%s, for only mentioning the name", describeAll(n.PassedOver))))}
}

func showCallers(n Named) []report.Unchecked {
	if len(n.Callers) == 0 || len(n.PIDs) == 0 {
		return nil
	}
	caller := report.PID(n.Callers[0])
	return []report.Unchecked{{
		What: report.Say("process %s, which has the name too, and which selfcheck runs under", caller),
		Hint: report.Say("select it with --pid %s", caller),
	}}
}

func showSupervised(s *Supervision) []report.Evidence {
	return []report.Evidence{report.Fact("children", describeAll(s.Children))}
}

// row says in one line which process this is, and how it fared.
func (o outcome) row() row {
	verdict := o.pack.Verdict()
	result := report.Say("%s", report.Name(verdict))
	if o.standsAside {
		verdict, result = report.Pass, report.Say("only starts another of these")
	} else if len(o.pack.Anomalies) > 0 {
		result = report.Say("%s (%s)", result, report.Name(o.pack.Anomalies[0].Code))
	}
	text, p := report.Say("%s: %s", report.PID(o.pid), result), o.process
	if p.Err != nil {
		return row{verdict, text}
	}
	kernel, notebook := p.command().kernelID(), p.notebook()
	return row{verdict, report.Join(", ", text, report.Name(p.AsAncestor().Program), report.Say("started %s", report.Time(p.Start)),
		phrase.When(p.Master != 0, report.Say("worker of %s", report.PID(p.Master))),
		phrase.When(kernel != "", report.Say("kernel %s", report.Name(kernel))),
		phrase.When(notebook != "", report.Say("notebook %s", report.File(notebook))))}
}

// showRows puts the worst first, since a long list is cut.
func showRows(rows []row) []report.Evidence {
	if len(rows) < 2 {
		return nil
	}
	order := []report.Verdict{report.Fail, report.Unknown, report.Pass}
	slices.SortStableFunc(rows, func(a, b row) int { return slices.Index(order, a.verdict) - slices.Index(order, b.verdict) })
	return phrase.Few(rows, func(one row) report.Evidence { return report.Fact("process", one.text) })
}
