package checks

import (
	"context"
	"errors"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/parallel"
	"selfcheck/report"
)

// grace is how long a check may take, after its time is up, to say what it was waiting for.
const grace = 300 * time.Millisecond

// Run checks the assertion and returns its pack, or a *report.UsageError. It
// returns soon after ctx ends even if a read hangs, with the evidence that it
// had by then, and leaves no child behind.
func (c *Check) Run(ctx context.Context, req Request) (*report.Pack, error) {
	ctx, cancel := context.WithCancel(ctx)
	runner := sandbox.New(req.Host)
	defer runner.Close()
	defer cancel()

	started := req.Host.Now()
	r, draft := core.NewReaders(ctx, req.Host, runner, req.FilesSeen), &core.Draft{}
	done := make(chan error, 1)
	go c.execute(r, draft, settings{req}, done)
	finished, err := await(ctx, done)

	pack := draft.Pack()
	if findings, ok := errors.AsType[core.Halt](err); ok {
		pack.Flag(findings...)
	} else if err != nil {
		return nil, err
	}
	// Whatever was cut short may have been the evidence of a failure.
	if !finished || ctx.Err() != nil && pack.Verdict() == report.Pass {
		pack.Flag(finding.OutOfTime(r.Git.Hung(), r.Files.Waiting())...)
	}
	pack.Show(settings{req}.showDefaults()...)
	pack.Time, pack.Assertion, pack.Tool.Children = started, c.Name, runner.Children()
	pack.Secrets, req.Host.Accounts = r.Hidden()
	return pack, nil
}

func (c *Check) execute(r *core.Readers, draft *core.Draft, s settings, done chan<- error) {
	defer func() {
		// A panic's own text may quote what was being read.
		if recovered := recover(); recovered != nil {
			done <- core.Halt(finding.Crashed(parallel.Site(recovered)))
		}
	}()
	done <- c.run(r, draft, s)
}

func await(ctx context.Context, done <-chan error) (finished bool, err error) {
	select {
	case err = <-done:
		return true, err
	case <-ctx.Done():
	}
	select {
	case err = <-done:
		return true, err
	case <-time.After(grace):
		return false, nil
	}
}
