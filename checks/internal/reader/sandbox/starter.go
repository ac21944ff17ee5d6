package sandbox

import (
	"context"
	"runtime"
	"sync"
)

// A starter is the one thread that starts children. It is confined once for them all.
type starter struct {
	// prepare makes the thread, the first time that it is called.
	prepare func()
	jobs    chan func(confined bool)
	closed  chan struct{}
}

func newStarter(confine func() error) starter {
	s := starter{jobs: make(chan func(bool)), closed: make(chan struct{})}
	s.prepare = sync.OnceFunc(func() { go s.serve(confine) })
	return s
}

func (s starter) serve(confine func() error) {
	runtime.LockOSThread() // never undone below, so the thread ends with this goroutine
	if onMainThread() {
		// The main thread cannot end, and stands for the process in signal checks.
		done := make(chan struct{})
		go func() {
			defer close(done)
			s.serve(confine)
		}()
		<-done
		runtime.UnlockOSThread()
		return
	}
	confined := confine() == nil
	for {
		select {
		case job := <-s.jobs:
			job(confined)
		case <-s.closed:
			return
		}
	}
}

func (s starter) start(ctx context.Context, program *child, onlyConfined bool) (confined bool, err error) {
	s.prepare()
	started := make(chan error)
	job := func(isConfined bool) {
		confined = isConfined
		switch {
		case onlyConfined && !confined:
			started <- ErrUnconfined
		case ctx.Err() != nil:
			started <- ctx.Err()
		default:
			started <- program.start()
		}
	}
	select {
	case s.jobs <- job:
		err = <-started
	case <-ctx.Done():
		err = ctx.Err()
	}
	return confined, err
}
