package sandbox

import (
	"errors"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

func onMainThread() bool { return unix.Gettid() == os.Getpid() }

func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// confine takes from the calling thread the means to change anything. Its
// children inherit that; the rest of selfcheck does not. The Landlock and
// seccomp libraries restrict every thread, which would take from selfcheck
// the /proc access and the kill that it still needs.
func confine() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	abi, err := landlock()
	return errors.Join(err, seccomp(abi))
}

// The versions of Landlock that added what selfcheck uses.
const (
	abiRefer    = 2
	abiTruncate = 3
	abiScopes   = 6
)

// landlock denies every change to files, except writing to /dev/null, without
// which git does not start. It returns the ABI version in force.
func landlock() (abi int, err error) {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0, errno
	}
	const reading = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	denied := unix.LandlockRulesetAttr{Handled_access_fs: (unix.LANDLOCK_ACCESS_FS_REFER - 1) &^ reading}
	if version >= abiRefer {
		denied.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= abiTruncate {
		denied.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= abiScopes {
		denied.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&denied)), unsafe.Sizeof(denied), 0)
	if errno != 0 {
		return 0, errno
	}
	defer unix.Close(int(ruleset))

	if err := allowNull(ruleset, denied.Handled_access_fs); err != nil {
		return 0, err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return 0, errno
	}
	return int(version), nil
}

func allowNull(ruleset uintptr, handled uint64) error {
	null, err := unix.Open(os.DevNull, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil //nolint:nilerr // a system without it is no reason to leave children unconfined
	}
	defer unix.Close(null)
	allowed := unix.LandlockPathBeneathAttr{
		Allowed_access: handled & (unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE),
		Parent_fd:      int32(null),
	}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&allowed)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
