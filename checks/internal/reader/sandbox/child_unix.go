//go:build unix

package sandbox

import (
	"context"
	"io/fs"
	"os"
	"syscall"
)

// A child is one program, in a process group of its own.
type child struct {
	args []string
	attr syscall.ProcAttr
	pid  int
}

func (r *Runner) newChild(c Command, stdin, stdout, stderr *os.File) *child {
	sys := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(sys)
	if r.host.Root && r.account.UID != 0 {
		sys.Credential = &syscall.Credential{Uid: uint32(r.account.UID), Gid: uint32(r.account.GID)}
	}
	return &child{
		args: append([]string{c.Path}, c.Args...),
		attr: syscall.ProcAttr{Dir: c.Dir, Env: c.Env.Pairs(), Files: []uintptr{stdin.Fd(), stdout.Fd(), stderr.Fd()}, Sys: sys},
	}
}

// start does without os/exec. On Linux, package os starts a trial process on first use,
// and this way that happens in wait, while the child already runs.
func (c *child) start() (err error) {
	if c.pid, err = syscall.ForkExec(c.args[0], c.args, &c.attr); err != nil {
		return &fs.PathError{Op: "start", Path: c.args[0], Err: err}
	}
	return nil
}

// wait returns when the child has ended, by itself or with ctx, and ends what it left behind.
func (c *child) wait(ctx context.Context) *os.ProcessState {
	process, _ := os.FindProcess(c.pid) // it fails only on Windows
	kill := func() {
		_ = syscall.Kill(-c.pid, syscall.SIGKILL) // an empty group is the usual case
		_ = process.Kill()                        // the child may have left its group
	}
	defer kill()
	stopWatching := context.AfterFunc(ctx, kill)
	defer stopWatching()
	awaitExit(process)
	state, _ := process.Wait() // no state reads as the exit code -1
	return state
}

// unread returns what a pipe holds now, without waiting for more.
func unread(pipe *os.File) []byte {
	held, n := make([]byte, maxOutput), 0
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), held) }) // os.Pipe made it non-blocking
	}
	return held[:max(n, 0)]
}
