package files

import "golang.org/x/sys/unix"

// Hidden reports whether a file has the flag that chflags hidden sets.
func (f *FS) Hidden(path string) bool {
	stat, err := onName(f, path, statWith(unix.Lstat))
	return err == nil && stat.Flags&unix.UF_HIDDEN != 0
}
