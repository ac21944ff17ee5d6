package files

import "time"

// Owner is not known on Windows.
func (f *FS) Owner(string) (uid int, ok bool) { return 0, false }

// Changed returns when a file was last written.
func (f *FS) Changed(path string) (time.Time, error) {
	info, err := f.Stat(path)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// Linked returns when a symbolic link was made, and zero when it is gone.
func (f *FS) Linked(link string) time.Time {
	info, err := f.Lstat(link)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Executable reports whether path leads to a file; Windows has no execute bit.
// The alias of an app from the Store is no regular file.
func (f *FS) Executable(path string) bool {
	info, err := f.Stat(path)
	return err == nil && !info.IsDir()
}
