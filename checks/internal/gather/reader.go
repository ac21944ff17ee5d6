// Package gather joins the single readers into the facts that each assertion
// needs. It gathers what it can despite errors, and never judges or prints.
package gather

import (
	"context"
	"errors"
	"path/filepath"
	"sync/atomic"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/reader/tree"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/memo"
)

// A Reader serves one run of one assertion, and remembers what it has read.
type Reader struct {
	Files  *files.FS
	ctx    context.Context
	host   *host.Host
	runner *sandbox.Runner
	git    *git.Client
	dists  *dist.Index
	walker tree.Walker
	probes memo.Map[*Interpreter]
}

// NewReader returns a Reader that works until ctx ends and counts the files it visits in seen.
func NewReader(ctx context.Context, h *host.Host, runner *sandbox.Runner, seen *atomic.Int64) *Reader {
	return &Reader{Files: h.Files, ctx: ctx, host: h, runner: runner, git: git.NewClient(h, runner), dists: dist.NewIndex(h.Files), walker: tree.Walker{View: h.Files, Seen: seen}}
}

// For returns a Reader whose children, under root, run as the given user,
// whose name and home redaction then hides too.
func (r *Reader) For(uid int) *Reader {
	if !r.host.Root || uid < 0 || uid == r.runner.Account().UID {
		return r
	}
	owner := host.Lookup(uid)
	r.host.Accounts = append(r.host.Accounts, owner)
	return NewReader(r.ctx, r.host, r.runner.As(owner), r.walker.Seen)
}

// GitHung reports whether git was still running when the time was up.
func (r *Reader) GitHung() bool { return r.git.Hung() }

// Shell resolves commands as selfcheck's own shell would.
func (r *Reader) Shell() executable.Finder {
	return executable.Finder{Files: r.Files, Env: r.host.Env, Cwd: r.host.Cwd}
}

// Why a program that selfcheck found by itself is not run.
var (
	ErrTracked  = errors.New("git tracks it")
	ErrStranger = errors.New("another user owns it")
)

func (r *Reader) distrust(program string) error {
	bin := filepath.Dir(program)
	// A venv's python is a link to the system's, but its hooks are its owner's.
	if r.runner.Stranger(program, bin, filepath.Join(filepath.Dir(bin), "pyvenv.cfg")) {
		return ErrStranger
	}
	switch tracked, err := r.git.Tracked(r.ctx, program); {
	case errors.Is(err, context.DeadlineExceeded):
		return err
	case tracked || err != nil:
		return ErrTracked
	}
	return nil
}
