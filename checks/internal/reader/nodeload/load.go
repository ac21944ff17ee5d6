// Package nodeload really loads Node code in a confined child, and says what
// arrived and what went wrong. No text of the child's leaves it but existing
// files, and names that were checked.
package nodeload

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

//go:embed probe.js
var probeSource string

// outputLimit has room for the answer, and for what a server prints as it starts.
const outputLimit = 16 << 20

// ErrNotStarted is the error of a Node that ended before the probe ran.
var ErrNotStarted = errors.New("node ended before it loaded anything")

// A Request is a command line of Node's. Env and Args must hold no secret.
type Request struct {
	Node, File, Cwd string
	Options, Args   []string
	Env             host.Env
}

// A Result is what one load came to.
type Result struct {
	// Files are the modules that arrived.
	Files []string
	// Failure is nil unless an exception ended the load.
	Failure *Failure
	// OnlyPrinted reports that the code caught that exception, printed it, and ended with status 0 before it served.
	OnlyPrinted bool
	// Finished is false when the child hung, crashed or left. ExitCode and Signal then say how it ended.
	Finished         bool
	ExitCode, Signal int
	// Awaiting reports that the load was ended at a top-level await.
	Awaiting bool
	// Opening is the addon that had begun to load and not ended, or "".
	Opening string
}

// An event is one line of the probe's.
type event struct {
	Opening            string
	Files              []string
	Errors             []thrown
	Finished, Awaiting bool
	OnlyPrinted        bool
}

// Load runs a file until it has loaded. After a time-out the result is what was known by then; after any other error it is nil.
func Load(ctx context.Context, runner *sandbox.Runner, q Request) (*Result, error) {
	out, err := runner.Run(ctx, sandbox.Command{
		Path: q.Node, Args: slices.Concat(q.Options, []string{"-", q.File}, q.Args), Dir: q.Cwd, Env: q.Env, Stdin: probeSource,
		Untrusted: true, StdoutLimit: outputLimit,
	})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	var last *event
	for line := range bytes.Lines(out.Stdout) {
		var e event
		if text, marked := bytes.CutPrefix(line, []byte("\x00selfcheck ")); marked && json.Unmarshal(text, &e) == nil {
			last = &e
		}
	}
	if last == nil && err == nil {
		return nil, ErrNotStarted
	} else if last == nil {
		return &Result{}, err
	}
	fsys := runner.Files()
	result := &Result{
		Finished: last.Finished, Awaiting: last.Awaiting, Opening: existing(fsys, last.Opening), ExitCode: out.ExitCode, Signal: out.Signal,
		Failure: readFailure(fsys, last.Errors, string(out.Stderr)), OnlyPrinted: last.OnlyPrinted,
	}
	for _, place := range last.Files {
		if file := existing(fsys, place); file != "" {
			result.Files = append(result.Files, file)
		}
	}
	slices.Sort(result.Files)
	result.Files = slices.Compact(result.Files)
	return result, err
}

// existing returns the file that a path or a file URL names, or "".
func existing(fsys *files.FS, place string) string {
	if strings.HasPrefix(place, "file:") {
		if parsed, err := url.Parse(place); err == nil {
			place = parsed.Path
		}
	}
	if !filepath.IsAbs(place) || !fsys.IsFile(place) {
		return ""
	}
	return filepath.Clean(place)
}
