// Package core is the little that every subject works with: the readers of one
// run, the draft of its pack, and the two ways in which a check ends early.
package core

import (
	"context"
	"slices"
	"sync"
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

// Readers is the way from a subject to the machine, for one run of one
// assertion. A function that is not given it can neither read nor start anything.
type Readers struct {
	// Ctx ends when the run's time is up.
	Ctx  context.Context
	Host *host.Host
	// Files is the view that the other readers see too.
	Files  *files.FS
	Runner *sandbox.Runner
	Git    *git.Client
	Dists  *dist.Index
	Walker tree.Walker

	private    *private
	remembered memo.Map[any]
}

// private is what redaction must hide. It grows while a hung check is being reported.
type private struct {
	mu       sync.Mutex
	secrets  []string
	accounts []host.Account
}

// NewReaders returns readers that work until ctx ends, and count the files that they visit in seen.
func NewReaders(ctx context.Context, h *host.Host, runner *sandbox.Runner, seen *atomic.Int64) *Readers {
	r := &Readers{Ctx: ctx, Host: h, Walker: tree.Walker{Seen: seen}, private: &private{accounts: slices.Clone(h.Accounts)}}
	r.Git = git.NewClient(h, runner)
	return r.with(h.Files, runner)
}

func (r *Readers) with(view *files.FS, runner *sandbox.Runner) *Readers {
	return &Readers{
		Ctx: r.Ctx, Host: r.Host, Files: view, Runner: runner, private: r.private,
		Git: r.Git.Through(runner), Dists: dist.NewIndex(view), Walker: tree.Walker{View: view, Seen: r.Walker.Seen},
	}
}

// For returns readers whose children, under root, run as the given user,
// whose name and home redaction then hides too.
func (r *Readers) For(uid int) *Readers {
	if !r.Host.Root || uid < 0 || uid == r.Runner.Account().UID {
		return r
	}
	owner := host.Lookup(uid)
	r.private.mu.Lock()
	defer r.private.mu.Unlock()
	r.private.accounts = append(r.private.accounts, owner)
	return r.with(r.Files, r.Runner.As(owner))
}

// Viewing returns readers on another view of the files, such as a container's. Their
// children still run on the host, so no path of that view may be given to one.
func (r *Readers) Viewing(view *files.FS) *Readers { return r.with(view, r.Runner) }

// Shell resolves commands as selfcheck's own shell would.
func (r *Readers) Shell() executable.Finder { return r.Finder(r.Host.Env, r.Host.Cwd) }

// Finder resolves commands as a launcher with those variables would, in that directory.
func (r *Readers) Finder(env host.Env, cwd string) executable.Finder {
	return executable.Finder{Files: r.Files, Env: env, Cwd: cwd}
}

// Hide registers secret literals. Call it where they are read, before anything
// that holds them can be shown: a pack may be printed at any moment of a check.
func (r *Readers) Hide(secrets ...string) {
	r.private.mu.Lock()
	defer r.private.mu.Unlock()
	r.private.secrets = append(r.private.secrets, secrets...)
}

// Hidden returns the secrets and the accounts that have been met so far.
func (r *Readers) Hidden() (secrets []string, accounts []host.Account) {
	r.private.mu.Lock()
	defer r.private.mu.Unlock()
	return slices.Clone(r.private.secrets), slices.Clone(r.private.accounts)
}

// Remember reads once for each key, however many ask for it and whenever they do.
func Remember[T any](r *Readers, key string, read func() T) T {
	return r.remembered.Get(key, func() any { return read() }).(T)
}
