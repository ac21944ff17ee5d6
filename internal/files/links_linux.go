package files

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// evalSymlinks takes a clean path. Most have no link in them, which the kernel
// can tell in one walk, where filepath.EvalSymlinks makes one for each name.
func evalSymlinks(path string) (string, error) {
	fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return filepath.EvalSymlinks(path)
	}
	unix.Close(fd)
	return path, nil
}
