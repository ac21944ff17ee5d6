package checks

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/rules"
	"selfcheck/checks/internal/sandbox"
	"selfcheck/internal/files"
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

// worse returns the pack with the worse verdict, and of two alike the first, which may be nil.
func worse(a, b *report.Pack) *report.Pack {
	order := []report.Verdict{report.Pass, report.Unknown, report.Fail}
	if a == nil || slices.Index(order, b.Verdict()) > slices.Index(order, a.Verdict()) {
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
	go (&run{req, pack, gather.NewReader(ctx, req.Host, runner, req.FilesSeen)}).execute(c, done)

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
		pack.Flag(rules.OutOfTime()...)
	}
	pack.Tool.Children = runner.Children()
	return pack, nil
}

func (r *run) execute(c *Check, done chan<- error) {
	defer func() {
		// A panic's own text may quote what was being read.
		if recover() != nil {
			done <- halt(rules.Crashed(panicSite()))
		}
	}()
	err := c.run(r)
	r.showDefaults()
	done <- err
}

func panicSite() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		if frame, more := frames.Next(); strings.HasPrefix(frame.Function, "selfcheck/") || !more {
			return frame.Function
		}
	}
}

func (r *run) showDefaults() {
	var origins []Origin
	keys := map[Origin][]string{}
	for _, key := range slices.Sorted(maps.Keys(r.Settings)) {
		origin := r.Settings[key].Origin
		if keys[origin] == nil && origin != (Origin{}) {
			origins = append(origins, origin)
		}
		keys[origin] = append(keys[origin], key)
	}
	for _, origin := range origins {
		r.Show(fact("defaults", say("%s from %s", report.List[report.Name](keys[origin]), origin.Describe())))
	}
}

func (r *run) has(flag string) bool { return len(r.Settings[flag].Values) > 0 }

func (r *run) typed(flag string) bool { return r.has(flag) && r.Settings[flag].Origin == Origin{} }

func (r *run) values(flag string) []string { return r.Settings[flag].Values }

func (r *run) value(flag string) string {
	if !r.has(flag) {
		return ""
	}
	return r.values(flag)[0]
}

// abs resolves a path that a setting holds.
func (r *run) abs(flag, path string) string {
	if file := r.Settings[flag].Origin.File; file != "" {
		return r.Host.AbsFrom(filepath.Dir(file), path)
	}
	return r.Host.Abs(path)
}

// existing returns the path in a flag, or "" when the flag is not set. A path
// that leads nowhere is a slip on the command line, and a finding in a profile.
func (r *run) existing(flag string) (string, error) {
	path := r.abs(flag, r.value(flag))
	if _, err := os.Stat(path); path == "" || !files.Absent(err) {
		return path, nil
	}
	if !r.typed(flag) {
		return "", halt(rules.ProfilePathMissing(flag, path, r.Settings[flag].Origin.Describe()))
	}
	return "", noSuchPath(flag, path)
}

func noSuchPath(flag, path string) error {
	return usage(say(`--%s: "%s" does not exist`, report.Name(flag), report.Path(path)),
		say("check the spelling; --show-paths shows the path as it was read"))
}

// directory is existing for a flag that must name a directory.
func (r *run) directory(flag string) (string, error) {
	path, err := r.existing(flag)
	if path != "" && files.Exists(path) && !files.IsDir(path) {
		return "", usage(say(`--%s: "%s" is not a directory`, report.Name(flag), report.Path(path)), say("name the directory that holds it"))
	}
	return path, err
}

// expected returns the place in --expect, or nil.
func (r *run) expected() (*gather.Place, error) {
	path, err := r.existing("expect")
	if path == "" {
		return nil, err
	}
	r.Expected = report.Path(path)
	return new(r.read.Place(path)), nil
}

// atMostOne rejects typed flags that contradict each other.
func (r *run) atMostOne(flags ...string) error {
	given := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return !r.typed(flag) })
	if len(given) < 2 {
		return nil
	}
	return usage(say("--%s and --%s cannot be used together", report.Name(given[0]), report.Name(given[1])), say("leave one of them out"))
}

// reject refuses typed flags that would have no effect, since ignoring an
// expectation would be a false pass.
func (r *run) reject(context report.Message, flags ...string) error {
	if i := slices.IndexFunc(flags, r.typed); i >= 0 {
		return usage(say("--%s has no meaning %s", report.Name(flags[i]), context), say("leave it out"))
	}
	return nil
}
