package core

import "selfcheck/internal/parallel"

// The first child is the longest step of most checks. Reading beside its start holds it up by
// milliseconds, since the two then share a core. So these let the child start first. Each takes
// a read whose result is remembered, and does it in the background.

// StartChild begins a read that starts a child, and returns once a child has started or the read has ended.
func (r *Readers) StartChild(read func()) {
	ended := make(chan struct{})
	parallel.Prefetch(func() {
		defer close(ended)
		read()
	})
	select {
	case <-r.Runner.FirstStart():
	case <-ended:
	case <-r.Ctx.Done():
	}
}

// WhileChildRuns returns at once, and begins a read when a child has started.
func (r *Readers) WhileChildRuns(read func()) {
	parallel.Prefetch(func() {
		select {
		case <-r.Runner.FirstStart():
			read()
		case <-r.Ctx.Done():
		}
	})
}
