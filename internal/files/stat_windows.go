package files

import (
	"os"
	"time"
)

// Owner is not known on Windows.
func Owner(string) (uid int, ok bool) { return 0, false }

// Changed returns when a file was last written.
func Changed(path string) (time.Time, error) {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// Linked returns when a symbolic link was made, and zero when it is gone.
func Linked(link string) time.Time {
	info, err := os.Lstat(link)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Executable reports whether path leads to a file; Windows has no execute bit.
func Executable(path string) bool { return IsFile(path) }
