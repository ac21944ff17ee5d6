package core

import (
	"slices"

	"selfcheck/report"
)

// Withdraw takes back the findings that a later step has settled.
func (d *Draft) Withdraw(settled func(report.Anomaly) bool) {
	d.edit(func(p *report.Pack) { p.Anomalies = slices.DeleteFunc(p.Anomalies, settled) })
}
