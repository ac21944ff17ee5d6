//go:build unix

package sandbox

import (
	"os"
	"os/exec"
	"syscall"
)

func (r *Runner) isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if r.host.Root && r.account.UID != 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(r.account.UID), Gid: uint32(r.account.GID)}
	}
	cmd.Cancel = func() error { return killGroup(cmd) }
}

// unread returns what a pipe holds now, without waiting for more.
func unread(pipe *os.File) []byte {
	held, n := make([]byte, maxOutput), 0
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), held) }) // os.Pipe made it non-blocking
	}
	return held[:max(n, 0)]
}

func killGroup(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

// enclose returns the function that ends what a child leaves behind. An empty group is the usual case.
func enclose(cmd *exec.Cmd) (end func()) { return func() { _ = killGroup(cmd) } }
