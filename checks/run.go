package checks

import (
	"context"
	"errors"
	"slices"
	"time"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/parallel"
	"selfcheck/report"
)

var (
	say  = report.Say
	fact = report.Fact
)

// run is what an assertion works with: its settings, the readers and the pack.
type run struct {
	Request
	*report.Pack
	read *gather.Reader
}

// halt ends an assertion early with findings, which is no error of the user's.
type halt rules.Findings

func (halt) Error() string { return "the check ended early" }

// stopAt returns a halt if the findings leave nothing more to check, and else records them.
func (r *run) stopAt(findings rules.Findings) error {
	if rules.Decisive(findings) {
		return halt(findings)
	}
	r.Flag(findings...)
	return nil
}

// worse returns the pack with the worse verdict, and of two alike the first,
// which may be nil. A warning counts, since --strict may yet make it fail.
func worse(a, b *report.Pack) *report.Pack {
	order := []report.Verdict{report.Pass, report.Unknown, report.Fail}
	if a == nil || len(a.Anomalies) == 0 && len(b.Anomalies) > 0 || slices.Index(order, b.Verdict()) > slices.Index(order, a.Verdict()) {
		return b
	}
	return a
}

func usage(problem, hint report.Message) error {
	return &report.UsageError{Problem: problem, Hint: hint}
}

// grace is how long a check may take, after its time is up, to say what it was waiting for.
const grace = 300 * time.Millisecond

// Run checks the assertion and returns its pack, or a *report.UsageError. It
// returns soon after ctx ends even if a read hangs, and leaves no child behind.
func (c *Check) Run(ctx context.Context, req Request) (*report.Pack, error) {
	ctx, cancel := context.WithCancel(ctx)
	runner := sandbox.New(req.Host)
	defer runner.Close()
	defer cancel()

	blank := report.Pack{Time: req.Host.Now(), Assertion: c.Name}
	pack := new(blank)
	done := make(chan error, 1)
	read := gather.NewReader(ctx, req.Host, runner, req.FilesSeen)
	go (&run{req, pack, read}).execute(c, done)

	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(grace):
			pack, err = &blank, halt(rules.OutOfTime())
		}
	}
	if findings, ok := errors.AsType[halt](err); ok {
		pack.Flag(findings...)
	} else if err != nil {
		return nil, err
	}
	// Whatever was cut short may have been the evidence of a failure.
	if ctx.Err() != nil && pack.Verdict() == report.Pass {
		pack.Flag(rules.CutShort(read.GitHung())...)
	}
	pack.Tool.Children = runner.Children()
	return pack, nil
}

func (r *run) execute(c *Check, done chan<- error) {
	defer func() {
		// A panic's own text may quote what was being read.
		if recovered := recover(); recovered != nil {
			done <- halt(rules.Crashed(parallel.Site(recovered)))
		}
	}()
	err := c.run(r)
	r.showDefaults()
	done <- err
}
