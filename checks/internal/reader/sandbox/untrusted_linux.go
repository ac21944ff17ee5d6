//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// untrustedCalls reach into another process, or make something that outlasts the caller and is no file.
var untrustedCalls = []uint32{
	unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD, unix.SYS_PIDFD_SEND_SIGNAL,
	unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
	unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
	unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL, unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET,
}

// terminalRequests change the user's terminal through a read-only descriptor.
var terminalRequests = []uint32{
	unix.TIOCSPGRP, unix.TIOCSWINSZ, unix.TIOCSETD, unix.TCSETS, unix.TCSETSW, unix.TCSETSF, unix.TCSETS2, unix.TCSETSW2, unix.TCSETSF2,
}

// confineUntrusted adds to confine what code needs that may try to get out. The calling thread must be the one that starts c.
//
// That thread shares the child's Landlock domain, so Landlock does not shield it, and it has selfcheck's memory and
// environment. It is shielded here: from reading by making selfcheck undumpable, and from signals by the filter.
func confineUntrusted(c *child) error {
	// Whoever leaves the process group outlives the run, yet the child must first get a group of its own. The kernel
	// ignores the upper half of that argument, and the filter sees it, so it holds a password that exec then wipes.
	password := 1 + rand.Uint32N(math.MaxInt32)
	c.attr.Sys.Pgid = int(password) << 32
	return errors.Join(unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0), dropCapabilities(), install(untrustedFilter(password)))
}

// dropCapabilities leaves root only the means to read files and to become the launch's user.
func dropCapabilities() error {
	const kept = 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_SETUID | 1<<unix.CAP_SETGID
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	sets = [2]unix.CapUserData{{Effective: sets[0].Effective & kept, Permitted: sets[0].Permitted & kept}}
	return unix.Capset(&header, &sets[0])
}

// untrustedFilter is stacked on denyFilter, which has dealt with other architectures.
func untrustedFilter(groupPassword uint32) []unix.SockFilter {
	const upperHalf = 4
	kill := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_KILL_PROCESS}
	filter := []unix.SockFilter{load(callField)}
	on := func(call uint32, rule ...unix.SockFilter) {
		filter = slices.Concat(filter, []unix.SockFilter{skipIf(unix.BPF_JEQ, call, 0, uint8(len(rule)))}, rule)
	}
	for _, call := range untrustedCalls {
		on(call, deny)
	}
	for _, call := range signalCalls {
		on(call, denyValues(firstArgField, uint32(os.Getpid()), uint32(unix.Gettid()))...)
	}
	on(unix.SYS_FCNTL, denyValues(secondArgField, unix.F_SETSIG)...)
	on(unix.SYS_IOCTL, denyValues(secondArgField, terminalRequests...)...)
	// A limit on another process's CPU time is a way to kill it.
	on(unix.SYS_PRLIMIT64, load(firstArgField), skipIf(unix.BPF_JEQ, 0, 0, 1), allow, deny)
	on(unix.SYS_SETPGID, load(secondArgField+upperHalf),
		skipIf(unix.BPF_JEQ, groupPassword, 0, 1), allow,
		skipIf(unix.BPF_JEQ, 0, 0, 1), deny,
		kill) // one guess for each process
	return append(filter, allow)
}

// denyValues denies a call whose field has one of the values, and allows any other.
func denyValues(field uint32, values ...uint32) []unix.SockFilter {
	rule := []unix.SockFilter{load(field)}
	for _, value := range values {
		rule = append(rule, skipIf(unix.BPF_JEQ, value, 0, 1), deny)
	}
	return append(rule, allow)
}
