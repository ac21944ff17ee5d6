package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// awaitExit returns once a child has ended, or at once before Linux 5.10. It waits in Go's poller. While a
// thread waits in a system call instead, the runtime's monitor keeps waking, and takes the core from the child.
func awaitExit(child *os.Process) {
	fd, err := unix.PidfdOpen(child.Pid, unix.PIDFD_NONBLOCK)
	if err != nil {
		return
	}
	pidfd := os.NewFile(uintptr(fd), "pidfd")
	defer pidfd.Close()
	if conn, err := pidfd.SyscallConn(); err == nil {
		_ = conn.Read(hasEnded) // the caller's Wait settles it
	}
}

func hasEnded(pidfd uintptr) bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(pidfd), Events: unix.POLLIN}}, 0)
	return ready > 0 || err != nil
}
