//go:build unix

package files

import (
	"time"

	"golang.org/x/sys/unix"
)

// Owner returns the user id that owns what path leads to.
func Owner(path string) (uid int, ok bool) {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	return int(stat.Uid), err == nil
}

// Changed returns when a file last got new content under this name. The
// change time sees through cp -p and installers that keep old dates, but a new
// hard link moves it too, so it counts only for a file with one name.
func Changed(path string) (time.Time, error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return time.Time{}, err
	}
	modified, changed := time.Unix(stat.Mtim.Unix()), time.Unix(stat.Ctim.Unix())
	if stat.Nlink == 1 || modified.After(changed) {
		return changed, nil
	}
	return modified, nil
}

// Linked returns when a symbolic link was made or renamed, and zero when it is gone.
func Linked(link string) time.Time {
	var stat unix.Stat_t
	if unix.Lstat(link, &stat) != nil {
		return time.Time{}
	}
	return time.Unix(stat.Ctim.Unix())
}

// Executable reports whether path leads to a file that this user may run.
func Executable(path string) bool {
	return IsFile(path) && unix.Access(path, unix.X_OK) == nil
}
