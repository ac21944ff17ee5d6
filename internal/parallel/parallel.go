// Package parallel runs work in the background. A panic there is raised again
// in whoever waits for the work: on its own goroutine it would end the program
// with a raw trace, which may quote what was being read.
package parallel

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Start begins work and returns the function that waits for its result.
func Start[T any](work func() T) func() T {
	var result T
	var crashed *crash
	once := sync.OnceFunc(func() {
		defer func() { crashed = crashOf(recover()) }()
		result = work()
	})
	go func() {
		growStack()
		once()
	}()
	return func() T {
		once()
		if crashed != nil {
			panic(crashed)
		}
		return result
	}
}

// growStack enlarges a new goroutine's stack while it is empty. Doubling it from deep
// in the work reads the tables of every frame, which is a fortieth of a short check.
//
//go:noinline
func growStack() {
	var room [6 << 10]byte
	runtime.KeepAlive(&room)
}

// Prefetch begins a read whose result the reader itself remembers.
func Prefetch(read func()) {
	Start(func() struct{} {
		read()
		return struct{}{}
	})
}

// Within runs work, and gives up on it once grace has passed after the end of
// ctx. A system call that hangs cannot be interrupted, so the work is left behind.
func Within[T any](ctx context.Context, grace time.Duration, work func() T) (result T, finished bool) {
	done := make(chan struct{})
	wait := Start(func() T {
		defer close(done)
		return work()
	})
	select {
	case <-done:
		return wait(), true
	case <-ctx.Done():
	}
	select {
	case <-done:
		return wait(), true
	case <-time.After(grace):
		return result, false
	}
}

// A Group is an errgroup.Group whose Wait raises a worker's panic.
type Group struct {
	workers errgroup.Group
	crashed atomic.Pointer[crash]
}

// SetLimit bounds the number of workers that run at once.
func (g *Group) SetLimit(n int) { g.workers.SetLimit(n) }

// Go starts a worker, as soon as the limit allows.
func (g *Group) Go(work func() error) {
	g.workers.Go(func() error {
		defer func() { g.crashed.CompareAndSwap(nil, crashOf(recover())) }()
		return work()
	})
}

// Wait returns the first error, once all the workers have ended.
func (g *Group) Wait() error {
	err := g.workers.Wait()
	if crashed := g.crashed.Load(); crashed != nil {
		panic(crashed)
	}
	return err
}

// A crash is a panic without its text.
type crash struct{ site string }

func crashOf(recovered any) *crash {
	if recovered == nil {
		return nil
	}
	return &crash{Site(recovered)}
}

// Site names the function of selfcheck in which a panic began. Call it from
// the deferred function that recovered, while that stack still stands.
func Site(recovered any) string {
	if crashed, ok := recovered.(*crash); ok {
		return crashed.site
	}
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	belowPanic := false
	for {
		frame, more := frames.Next()
		if !more || belowPanic && strings.HasPrefix(frame.Function, "selfcheck/") {
			return frame.Function
		}
		belowPanic = belowPanic || frame.Function == "runtime.gopanic"
	}
}
