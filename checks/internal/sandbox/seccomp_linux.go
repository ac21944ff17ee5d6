//go:build amd64 || arm64

package sandbox

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// deniedCalls are what Landlock leaves open.
var deniedCalls = []uint32{
	unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
	unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
	unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT, unix.SYS_FILE_SETATTR,
	unix.SYS_TRUNCATE,                 // Landlock covers it only from ABI 3
	unix.SYS_SOCKET, unix.SYS_CONNECT, // one of a pair of sockets can be connected elsewhere
	unix.SYS_IO_URING_SETUP, // a second way to all of these
	unix.SYS_SETSID,         // a daemon would outlive the process group
}

// signalCalls are denied outright where Landlock cannot limit them to the child's own.
var signalCalls = []uint32{
	unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO, unix.SYS_PIDFD_SEND_SIGNAL,
}

// deniedRequests are the ioctls that change something through a read-only descriptor.
var deniedRequests = []uint32{unix.FS_IOC_SETFLAGS, fsIocFSSetXattr, unix.TIOCSTI}

const (
	fsIocFSSetXattr = 0x401c5820
	// Numbers from here up are another ABI's names for the same calls.
	foreignCalls = 0x40000000

	// Offsets in struct seccomp_data.
	callField, archField, secondArgField = 0, 4, 24
)

func seccomp(landlockABI int) error {
	calls := slices.Concat(deniedCalls, legacyCalls)
	if landlockABI < abiScopes {
		calls = append(calls, signalCalls...)
	}
	filter := denyFilter(calls)
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// SPEC_ALLOW spares the child the slow speculation mode that older kernels tie to seccomp.
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}

func denyFilter(calls []uint32) []unix.SockFilter {
	load := func(field uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: field}
	}
	skipIf := func(test uint16, value uint32, yes, no uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: yes, Jf: no}
	}
	deny := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)}
	allow := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}

	filter := []unix.SockFilter{
		load(archField), skipIf(unix.BPF_JEQ, auditArch, 1, 0), deny,
		load(callField), skipIf(unix.BPF_JGE, foreignCalls, 0, 1), deny,
	}
	for _, call := range calls {
		filter = append(filter, skipIf(unix.BPF_JEQ, call, 0, 1), deny)
	}
	filter = append(filter, skipIf(unix.BPF_JEQ, unix.SYS_IOCTL, 1, 0), allow, load(secondArgField))
	for _, request := range deniedRequests {
		filter = append(filter, skipIf(unix.BPF_JEQ, request, 0, 1), deny)
	}
	return append(filter, allow)
}
