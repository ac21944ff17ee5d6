package files

// The functions in this file go by names alone, and never look at a disk.

import (
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// namesIgnoreCase is how the platform's usual file systems treat letter case.
const namesIgnoreCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// Equal reports whether two paths are spelled alike, by the platform's rule for letter case.
func Equal(a, b string) bool { return a == b || namesIgnoreCase && strings.EqualFold(a, b) }

func cutPrefix(path, prefix string) (rest string, found bool) {
	if len(path) < len(prefix) || !Equal(path[:len(prefix)], prefix) {
		return path, false
	}
	return path[len(prefix):], true
}

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool {
	rest, found := cutPrefix(path, dir)
	if !found || dir == "" {
		return false
	}
	return rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1])
}

// Rel returns the part of path below dir, with forward slashes.
func Rel(dir, path string) string {
	rest, _ := cutPrefix(path, dir)
	return strings.TrimPrefix(filepath.ToSlash(rest), "/")
}

// JoinAsText is FS.Join for a program that cancels ".." against the name before
// it, as Python's abspath, Node's path.resolve, a shell's cd and Windows do.
func JoinAsText(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	if path != "" && os.IsPathSeparator(path[0]) {
		return filepath.Join(filepath.VolumeName(dir), path) // on Windows, from the top of the same drive
	}
	return filepath.Join(dir, path)
}

// Upwards yields path and then each of its parents.
func Upwards(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := filepath.Clean(path); path != "" && yield(dir) && dir != filepath.Dir(dir); {
			dir = filepath.Dir(dir)
		}
	}
}
