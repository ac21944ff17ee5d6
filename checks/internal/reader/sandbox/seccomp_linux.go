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
	unix.SYS_SOCKET, unix.SYS_CONNECT, // for socketpair, see denyFilter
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
	callField, archField, firstArgField, secondArgField = 0, 4, 16, 24
	// The rest of a socket's type is flags.
	socketTypeMask = 0xf
)

func seccomp(landlockABI int) error {
	calls := slices.Concat(deniedCalls, legacyCalls)
	if landlockABI < abiScopes {
		calls = append(calls, signalCalls...)
	}
	return install(denyFilter(calls))
}

func install(filter []unix.SockFilter) error {
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// SPEC_ALLOW spares the child the slow speculation mode that older kernels tie to seccomp.
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}

var (
	deny  = unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)}
	allow = unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}
)

func load(field uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: field}
}

func skipIf(test uint16, value uint32, yes, no uint8) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: yes, Jf: no}
}

func denyFilter(calls []uint32) []unix.SockFilter {
	filter := []unix.SockFilter{
		load(archField), skipIf(unix.BPF_JEQ, auditArch, 1, 0), deny,
		load(callField), skipIf(unix.BPF_JGE, foreignCalls, 0, 1), deny,
	}
	for _, call := range calls {
		filter = append(filter, skipIf(unix.BPF_JEQ, call, 0, 1), deny)
	}
	// Event loops need a pair of sockets. One of a datagram pair can send to any address, and
	// a filter cannot see the address in sendmsg, so only pairs that stay connected are allowed.
	pairs := []unix.SockFilter{
		load(firstArgField), skipIf(unix.BPF_JEQ, unix.AF_UNIX, 1, 0), deny,
		load(secondArgField), {Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: socketTypeMask},
		skipIf(unix.BPF_JEQ, unix.SOCK_STREAM, 0, 1), allow,
		skipIf(unix.BPF_JEQ, unix.SOCK_SEQPACKET, 0, 1), allow,
		deny,
	}
	filter = append(append(filter, skipIf(unix.BPF_JEQ, unix.SYS_SOCKETPAIR, 0, uint8(len(pairs)))), pairs...)
	filter = append(filter, skipIf(unix.BPF_JEQ, unix.SYS_IOCTL, 1, 0), allow, load(secondArgField))
	for _, request := range deniedRequests {
		filter = append(filter, skipIf(unix.BPF_JEQ, request, 0, 1), deny)
	}
	return append(filter, allow)
}
