package files

import (
	"strconv"

	"golang.org/x/sys/unix"
)

// resolveInRoot returns a name for what path leads to below root, which holds
// until release is called. The kernel does the walk, so a link that is swapped
// in meanwhile cannot lead out either.
func resolveInRoot(root, path string) (hostPath string, release func(), err error) {
	top, err := unix.Open(root, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", nil, err
	}
	defer unix.Close(top)
	how := &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_IN_ROOT | unix.RESOLVE_NO_MAGICLINKS}
	fd, err := unix.Openat2(top, path, how)
	// A rename anywhere on the machine makes the kernel give up on a "..".
	for retries := 0; err == unix.EAGAIN && retries < 100; retries++ {
		fd, err = unix.Openat2(top, path, how)
	}
	if err != nil {
		return "", nil, err
	}
	return "/proc/self/fd/" + strconv.Itoa(fd), func() { unix.Close(fd) }, nil
}
