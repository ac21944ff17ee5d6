package core

import (
	"reflect"
	"slices"

	"selfcheck/report"
)

// Confirm adds suspicions that have since been proven, as failures. Each takes the place of its warning, if the draft has that.
func (d *Draft) Confirm(warnings ...report.Anomaly) {
	d.edit(func(p *report.Pack) {
		for _, warning := range warnings {
			p.Anomalies = slices.DeleteFunc(p.Anomalies, func(known report.Anomaly) bool { return reflect.DeepEqual(known, warning) })
			warning.Severity = report.SeverityError
			p.Flag(warning)
		}
	})
}
