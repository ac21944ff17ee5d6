package process

import (
	"cmp"

	"selfcheck/checks/internal/core"
	"selfcheck/report"
)

// A ranking picks the pack to report, of those of several processes: the first
// that fails, else the first that is unknown, else the first. A worker may end
// at any time, and a launcher may hold the port too, so those count only alone.
type ranking struct {
	// answer is the worst of the processes that speak for themselves.
	answer *report.Pack
	// master has no finding, and leaves the matter to its workers.
	master *report.Pack
	// bystander is the first that has ended, has changed, is not Python, or only started one of the others.
	bystander *report.Pack
}

// add takes in one process's pack. delegates reports that others answer in its place.
func (r *ranking) add(one *report.Pack, delegates bool) {
	switch {
	case IsBystander(one.Anomalies):
		r.addBystander(one)
	case delegates && len(one.Anomalies) == 0:
		r.master = one
	default:
		r.answer = core.Worse(r.answer, one)
	}
}

// addBystander takes in a pack that counts only if there is no other.
func (r *ranking) addBystander(one *report.Pack) { r.bystander = cmp.Or(r.bystander, one) }

// settled reports that no further process could change the result.
func (r *ranking) settled() bool { return r.answer != nil && r.answer.Verdict() == report.Fail }

// worst is nil only if nothing was added.
func (r *ranking) worst() *report.Pack { return cmp.Or(r.answer, r.master, r.bystander) }
