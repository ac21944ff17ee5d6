package imports

import (
	"reflect"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// SettleDynamic places a module that its parent redirects, once it has really loaded. file is "" if it has none of its own.
// What was expected of it stays unknown, unless it loaded from the file that reading had found.
func SettleDynamic(r *core.Readers, pack *core.Draft, q Question, im *Import, file string) {
	known := pack.Pack().Anomalies
	if !slices.ContainsFunc(known, catalogue.DynamicPackage.Is) {
		return
	}
	settled := *im
	switch expects := q.Expect+q.ExpectVersion+q.ExpectCommit != ""; {
	case im.Found != nil && file != "" && r.Files.Same(im.Found.Origin, file):
		settled.Rewriter = ""
	case expects:
		return
	default:
		// The parent chose the place, so it is the parent that must be the intended one.
		settled = *Read(r, im.Launch, im.Deciding().Name)
		pack.Observe(describeRedirected(settled.Module, file))
	}
	pack.Withdraw(catalogue.DynamicPackage.Is)
	pack.Flag(slices.DeleteFunc(Judge(&settled, checkout.ReadExpected(r, q.Expect)), func(a report.Anomaly) bool {
		return !catalogue.DynamicPackage.Is(a) && slices.ContainsFunc(known, func(b report.Anomaly) bool { return reflect.DeepEqual(a, b) })
	})...)
}
