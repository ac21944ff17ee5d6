package files

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// Exists reports whether path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsDir reports whether path leads to a directory.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// List returns the entries of a directory, sorted by name.
func List(dir string) ([]fs.DirEntry, error) { return os.ReadDir(dir) }

// Names returns the names in a directory, or none when it cannot be listed.
func Names(dir string) []string {
	entries, _ := List(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

// Glob matches pattern below dir, whose own name may hold any character.
func Glob(dir, pattern string) []string {
	matches, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, match := range matches {
		matches[i] = filepath.Join(dir, match)
	}
	return matches
}

// Real resolves the links in as much of path as exists.
func Real(path string) string {
	if path == "" {
		return ""
	}
	path = Join("", path)
	if path != filepath.Clean(path) {
		return path // a ".." that leads nowhere
	}
	for dir := range Upwards(path) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return filepath.Join(resolved, strings.TrimPrefix(path, dir))
		}
	}
	return path
}

// Same reports whether two paths name one place, links and letter case aside.
func Same(a, b string) bool {
	if a == "" || b == "" || a == b {
		return a != "" && a == b
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return Real(a) == Real(b)
}

// Within reports whether path is dir or lies below it, going by names alone.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// Rel returns the part of path below dir, with forward slashes.
func Rel(dir, path string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, dir)), "/")
}

// Join returns the place that the kernel reaches by path from dir. A ".." after
// a link leads to the parent of the link's target. One after a name that is no
// directory leads nowhere, so it stays in the result. Other links are kept.
func Join(dir, path string) string {
	whole := path
	if !filepath.IsAbs(path) && dir != "" {
		whole = dir + string(filepath.Separator) + path
	}
	if runtime.GOOS == "windows" || !filepath.IsAbs(whole) || !strings.Contains(whole, "..") {
		return JoinAsText(dir, path)
	}
	reached, parts := "/", strings.Split(whole, "/")
	for i, part := range parts {
		if part == ".." && !IsDir(reached) {
			return strings.TrimSuffix(reached+"/"+strings.Join(parts[i:], "/"), "/")
		}
		if part == ".." && isLink(reached) {
			reached = Real(reached)
		}
		reached = filepath.Join(reached, part)
	}
	return reached
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// JoinAsText is Join for a program that cancels ".." against the name before
// it, as Python's abspath, Node's path.resolve, a shell's cd and Windows do.
func JoinAsText(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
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

// Nearest returns the closest of dir and its parents that holds one of the
// names, or "".
func Nearest(dir string, names ...string) string {
	for dir := range Upwards(dir) {
		for _, name := range names {
			if Exists(filepath.Join(dir, name)) {
				return dir
			}
		}
	}
	return ""
}

// MaxHops bounds a chain of links, as the kernel does.
const MaxHops = 40

// Chain returns path and each link target after it. The error says why the
// last one leads nowhere: it is absent, or syscall.ELOOP after MaxHops links.
func Chain(path string) ([]string, error) {
	chain := []string{path}
	for range MaxHops + 1 {
		info, err := os.Lstat(path)
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return chain, err
		}
		target, err := os.Readlink(path)
		if err != nil {
			return chain, err
		}
		path = Join(Real(filepath.Dir(path)), target)
		chain = append(chain, path)
	}
	return chain, &fs.PathError{Op: "follow", Path: chain[0], Err: syscall.ELOOP}
}
