package checks

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/host"
	"selfcheck/internal/parallel"
	"selfcheck/redact"
	"selfcheck/report"
)

// grace is how long a check may take, after its time is up, to say what it was waiting for.
const grace = 300 * time.Millisecond

// Run checks the assertion and returns its pack, or a *report.UsageError. It
// returns soon after ctx ends even if a read hangs, with the evidence that it
// had by then, and leaves no child behind. It reads no profile.
func (c *Check) Run(ctx context.Context, req Request) (*report.Pack, error) {
	req, err := c.complete(req)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	runner := sandbox.New(req.Host)
	defer runner.Close()
	defer cancel()
	if !c.seldomStartsChildren {
		runner.Prepare()
	}

	started := req.Host.Now()
	r, draft := core.NewReaders(ctx, req.Host, runner, req.FilesSeen), &core.Draft{}
	err, finished := parallel.Within(ctx, grace, func() error { return c.execute(r, draft, settings{req}) })

	pack := draft.Pack()
	if findings, ok := errors.AsType[core.Halt](err); ok {
		pack.Flag(findings...)
	} else if err != nil {
		return nil, err
	}
	// Whatever was cut short may have been the evidence of a failure.
	if !finished {
		waiting := r.Files.Waiting()
		pack.DiskHung = len(waiting) > 0
		pack.Flag(finding.OutOfTime(r.Git.Hung(), waiting)...)
	} else if (ctx.Err() != nil || r.Git.Hung()) && pack.Verdict() == report.Pass {
		pack.Flag(finding.OutOfTime(r.Git.Hung(), nil)...)
	}
	pack.Show(settings{req}.showDefaults()...)
	pack.Time, pack.Assertion, pack.Cwd = started, c.Name, req.Host.Cwd
	pack.Tool = report.Tool{Platform: runtime.GOOS + "/" + runtime.GOARCH, Children: runner.Children()}
	secrets, accounts := r.Hidden()
	pack.Secrets = secrets
	for _, account := range accounts {
		pack.Homes, pack.Users = append(pack.Homes, account.Home), append(pack.Users, account.Name)
	}
	return pack, nil
}

// complete fills in what a request leaves out, and refuses one that the check
// would misread: a setting that is ignored may be an expectation.
func (c *Check) complete(req Request) (Request, error) {
	for key, setting := range req.Settings {
		if err := c.refusal(key, setting.Values); err != nil && setting.Origin == (Origin{}) {
			return req, err
		}
	}
	isSet := func(key string) bool { return len(req.Settings[key].Values) > 0 }
	if c.Subject != "" && !isSet(SubjectKey) && !slices.ContainsFunc(c.SubjectUnless, isSet) {
		return req, core.Usage(report.Say("%s needs a %s", report.Name(c.Name), report.Name(c.Subject)), report.Say("set it under SubjectKey"))
	}
	req.FilesSeen = cmp.Or(req.FilesSeen, new(atomic.Int64))
	if req.Host != nil {
		return req, nil
	}
	cwd, err := os.Getwd()
	if err != nil {
		return req, core.Usage(report.Say("the current directory is gone, or cannot be read"), report.Say("change to one that exists"))
	}
	req.Host = host.New(os.Environ(), cwd)
	return req, nil
}

// refusal holds a caller's setting to what the command line would have allowed.
func (c *Check) refusal(key string, values []string) error {
	declared, name := c.Flags, report.Prose(key)
	if c.Subject != "" {
		declared = append([]Flag{{Name: SubjectKey, Arg: c.Subject}}, declared...)
	}
	i := slices.IndexFunc(declared, func(f Flag) bool { return f.Name == key })
	if i < 0 {
		return core.Usage(report.Say(`%s has no setting "%s"`, report.Name(c.Name), name), report.Say("the keys are SubjectKey and the names of its flags"))
	}
	f := declared[i]
	isNoChoice := func(value string) bool { return !slices.Contains(f.Choices, value) }
	switch {
	case len(values) > 1 && !f.Repeats:
		return core.Usage(report.Say(`the setting "%s" takes one value`, name), report.Say("run the check once for each"))
	case f.Arg != "" && !f.Verbatim && slices.Contains(values, ""):
		return core.Usage(report.Say(`the setting "%s" is empty`, name), report.Say("give it a value, or leave it out"))
	case f.Choices != nil && slices.ContainsFunc(values, isNoChoice):
		return core.Usage(report.Say(`the setting "%s" has a value that is not known`, name), report.Say("use one of: %s", report.Name(strings.Join(f.Choices, ", "))))
	}
	return nil
}

func (c *Check) execute(r *core.Readers, draft *core.Draft, s settings) (err error) {
	defer func() {
		// A panic's own text may quote what was being read.
		if recovered := recover(); recovered != nil {
			err = core.Halt(finding.Crashed(parallel.Site(recovered)))
		}
	}()
	r.Hide(redact.SecretValues(r.Host.Env)...)
	return c.run(r, draft, s)
}
