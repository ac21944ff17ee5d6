//go:build unix

package files

import (
	"time"

	"golang.org/x/sys/unix"
)

func statWith(call func(string, *unix.Stat_t) error) func(string) (unix.Stat_t, error) {
	return func(hostPath string) (stat unix.Stat_t, err error) {
		err = call(hostPath, &stat)
		return stat, err
	}
}

// Owner returns the user id that owns what path leads to.
func (f *FS) Owner(path string) (uid int, ok bool) {
	stat, err := onTarget(f, path, statWith(unix.Stat))
	return int(stat.Uid), err == nil
}

// Changed returns when a file last got new content under this name. The
// change time sees through cp -p and installers that keep old dates, but a new
// hard link moves it too, so it counts only for a file with one name.
func (f *FS) Changed(path string) (time.Time, error) {
	stat, err := onTarget(f, path, statWith(unix.Stat))
	if err != nil {
		return time.Time{}, err
	}
	modified, changed := time.Unix(stat.Mtim.Unix()), time.Unix(stat.Ctim.Unix())
	if stat.Nlink == 1 || modified.After(changed) {
		return changed, nil
	}
	return modified, nil
}

// Linked returns when a symbolic link was made or renamed, and zero when it is gone.
func (f *FS) Linked(link string) time.Time {
	stat, err := onName(f, link, statWith(unix.Lstat))
	if err != nil {
		return time.Time{}
	}
	return time.Unix(stat.Ctim.Unix())
}

// Executable reports whether path leads to a file that this user may run.
func (f *FS) Executable(path string) bool {
	mayRun, _ := onTarget(f, path, func(hostPath string) (bool, error) { return unix.Access(hostPath, unix.X_OK) == nil, nil })
	return mayRun && f.IsFile(path)
}
