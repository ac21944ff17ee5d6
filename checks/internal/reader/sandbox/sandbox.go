// Package sandbox is the only place where selfcheck starts a program. Each
// child gets a deadline, capped output, a process group that is killed
// afterwards and, on Linux, no means to change anything.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"syscall"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// maxOutput bounds each stream of a child.
const maxOutput = 1 << 20

// ErrTooMuchOutput comes with the part of stdout that was kept.
var ErrTooMuchOutput = errors.New("output over the limit of 1 MiB")

// ErrUnconfined is the error of an untrusted command where children cannot be confined. It was not started.
var ErrUnconfined = errors.New("children cannot be confined here")

// A Runner starts the children of one check.
type Runner struct {
	host *host.Host
	// account is who children run as when selfcheck is root.
	account host.Account
	starter starter
	confine func() error
	// seatbelt is the program that confines untrusted commands, where that takes one.
	seatbelt string
	*ledger
}

type ledger struct {
	started, unconfined atomic.Bool
	firstStart          chan struct{} // closed when started is set
	running             sync.RWMutex  // read-held for each child
}

// New returns a Runner whose children, under sudo, run as the user who typed it.
func New(h *host.Host) *Runner { return newWith(h, confine) }

func newWith(h *host.Host, confine func() error) *Runner {
	return &Runner{
		host: h, account: h.User, starter: newStarter(confine), confine: confine, seatbelt: systemSeatbelt(),
		ledger: &ledger{firstStart: make(chan struct{})},
	}
}

// Prepare gets ready for the first child in the background, while the check still reads files. Run does without it.
func (r *Runner) Prepare() { r.starter.prepare() }

// As returns a Runner whose children, under root, run as the owner of an
// inspected process, who chose the interpreter that is about to be run.
func (r *Runner) As(owner host.Account) *Runner {
	other := *r
	if r.host.Root {
		other.account = owner
	}
	return &other
}

// Files returns the file system that children see.
func (r *Runner) Files() *files.FS { return r.host.Files }

// Account returns who children run as.
func (r *Runner) Account() host.Account { return r.account }

// Stranger reports whether a program, or the directory that names it, belongs
// to a user who is neither root nor the one it would run as.
func (r *Runner) Stranger(paths ...string) bool {
	for _, path := range paths {
		if uid, ok := r.host.Files.Owner(path); ok && uid != 0 && uid != r.account.UID {
			return true
		}
	}
	return false
}

// Children says how the children ran: "none", "confined" or "unconfined".
func (r *Runner) Children() string {
	switch {
	case r.unconfined.Load():
		return "unconfined"
	case r.started.Load():
		return "confined"
	}
	return "none"
}

// FirstStart returns a channel that is closed once a child has started.
func (r *Runner) FirstStart() <-chan struct{} { return r.firstStart }

// Close returns when no child is left. Cancel their contexts first.
func (r *Runner) Close() {
	r.running.Lock()
	defer r.running.Unlock()
	close(r.starter.closed)
}

// Command is a program to run.
type Command struct {
	// Path is absolute. Its links are not resolved, since a venv's python is one.
	Path string
	Args []string
	// Dir is NeutralDir when empty.
	Dir string
	// Env is all that the child gets.
	Env host.Env
	// Stdin is closed when empty.
	Stdin string
	// Untrusted marks a command that runs the inspected code. It is confined more strictly, or not started.
	Untrusted bool
	// StdoutLimit is in bytes. Zero stands for 1 MiB.
	StdoutLimit int
}

// Output is what a child left. Neither stream may enter a pack.
type Output struct {
	Stdout, Stderr []byte
	// ExitCode is -1 when a signal ended the child.
	ExitCode int
	// Signal is the number of that signal, or 0.
	Signal int
}

// Run runs a command to its end. The error is the context's, ErrTooMuchOutput,
// or why the program could not start; an exit code is no error.
func (r *Runner) Run(ctx context.Context, c Command) (Output, error) {
	if IsStub(r.host.Files, c.Env, c.Path) {
		return Output{}, ErrStub
	}
	if c.Untrusted && r.seatbelt != "" {
		return r.runUnderSeatbelt(ctx, c)
	}
	r.running.RLock()
	defer r.running.RUnlock()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	stdin, closeStdin, err := newInput(c.Stdin)
	if err != nil {
		return Output{}, err
	}
	defer closeStdin()
	stdout, err := newStream(cmp.Or(c.StdoutLimit, maxOutput), func() { stop(ErrTooMuchOutput) })
	if err != nil {
		return Output{}, err
	}
	stderr, err := newStream(maxOutput, func() {})
	if err != nil {
		stdout.finish()
		return Output{}, err
	}
	if c.Dir == "" {
		// A program may take these variables' word for where it is.
		c.Dir, c.Env = NeutralDir(), c.Env.Without("PWD", "OLDPWD", "INIT_CWD")
	}
	program := r.newChild(c, stdin, stdout.in, stderr.in)

	thread := r.starter
	if c.Untrusted {
		// A thread of its own puts it out of reach of the other children, whose environments have the real secrets.
		thread = newStarter(func() error { return errors.Join(r.confine(), confineUntrusted(program)) })
		defer close(thread.closed)
	}
	var state *os.ProcessState
	confined, err := thread.start(ctx, program, c.Untrusted)
	if err == nil {
		if !r.started.Swap(true) {
			close(r.firstStart)
		}
		r.unconfined.CompareAndSwap(false, !confined)
		state = program.wait(ctx)
	}
	output := Output{Stdout: stdout.finish(), Stderr: stderr.finish(), ExitCode: state.ExitCode()}
	if state != nil {
		if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			output.Signal = int(status.Signal())
		}
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return output, err
}
