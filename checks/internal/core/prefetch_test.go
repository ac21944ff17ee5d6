package core

import (
	"context"
	"os"
	"sync/atomic"
	"testing"

	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/host"
)

func TestPrefetchesLetTheFirstChildStart(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	h := host.New(nil, t.TempDir())
	runner := sandbox.New(h)
	defer runner.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := NewReaders(ctx, h, runner, new(atomic.Int64))

	metChildren := make(chan string)
	r.WhileChildRuns(func() { metChildren <- runner.Children() })
	r.StartChild(func() {}) // one that starts none must not be waited for
	r.StartChild(func() {
		if _, err := runner.Run(ctx, sandbox.Command{Path: self, Args: []string{"-test.list=^$"}}); err == nil {
			<-ctx.Done()
		}
	})
	if runner.Children() == "none" {
		t.Fatal("StartChild returned before the child had started")
	}
	if <-metChildren == "none" {
		t.Error("the read began before the child had started")
	}
}
