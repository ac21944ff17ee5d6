package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// MaxHops bounds a chain of links, as the kernel does.
const MaxHops = 40

// Join returns the place that the kernel reaches by path from dir. A ".." after
// a link leads to the parent of the link's target. One after a name that is no
// directory leads nowhere, so it stays in the result. Other links are kept.
func (f *FS) Join(dir, path string) string {
	whole := path
	if !filepath.IsAbs(path) && dir != "" {
		whole = dir + string(filepath.Separator) + path
	}
	if runtime.GOOS == "windows" || !filepath.IsAbs(whole) || !strings.Contains(whole, "..") {
		return JoinAsText(dir, path)
	}
	reached, parts := "/", strings.Split(whole, "/")
	for i, part := range parts {
		if part == ".." && !f.IsDir(reached) {
			return strings.TrimSuffix(reached+"/"+strings.Join(parts[i:], "/"), "/")
		}
		if part == ".." && f.IsLink(reached) {
			reached = f.Real(reached)
		}
		reached = filepath.Join(reached, part)
	}
	return reached
}

// Real resolves the links in as much of path as exists. Where names ignore
// letter case, it also gives each the spelling that it has on disk.
func (f *FS) Real(path string) string {
	if path == "" {
		return ""
	}
	path = f.Join("", path)
	if path != filepath.Clean(path) {
		return path // a ".." that leads nowhere
	}
	for dir := range Upwards(path) {
		if resolved, err := f.withoutLinks(dir); err == nil {
			rest, _ := filepath.Rel(dir, path) // dir is path or one of its parents
			return filepath.Join(resolved, rest)
		}
	}
	return path
}

// withoutLinks is filepath.EvalSymlinks in this view.
func (f *FS) withoutLinks(path string) (string, error) {
	// On Windows, EvalSymlinks spells the names itself.
	needsSpelling := f.ignoresCase && runtime.GOOS != "windows"
	if f.root == "" && (!needsSpelling || !filepath.IsAbs(path)) {
		return onTarget(f, path, evalSymlinks)
	}
	reached, ahead := "/", strings.Split(path, "/")
	for hops := 0; len(ahead) > 0; {
		next := filepath.Join(reached, f.spelling(reached, ahead[0]))
		ahead = ahead[1:]
		info, err := f.Lstat(next)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			if !info.IsDir() && len(ahead) > 0 {
				return "", syscall.ENOTDIR
			}
			reached = next
			continue
		}
		target, err := f.Readlink(next)
		hops++
		if err != nil || hops > MaxHops {
			return "", syscall.ELOOP
		}
		if filepath.IsAbs(target) {
			reached = "/"
		}
		ahead = append(strings.Split(target, "/"), ahead...)
	}
	return reached, nil
}

// spelling returns a name as its directory lists it.
func (f *FS) spelling(dir, name string) string {
	if !f.ignoresCase || name == "" {
		return name
	}
	names := f.Names(dir)
	i := slices.IndexFunc(names, func(listed string) bool { return strings.EqualFold(listed, name) })
	if i < 0 || slices.Contains(names, name) {
		return name
	}
	return names[i]
}

// Same reports whether two paths name one place, links and letter case aside.
func (f *FS) Same(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	if a == b {
		return true
	}
	infoA, errA := f.Stat(a)
	infoB, errB := f.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return Equal(f.Real(a), f.Real(b))
}

// Chain returns path and each link target after it. The error says why the
// last one leads nowhere: it is absent, or syscall.ELOOP after MaxHops links.
func (f *FS) Chain(path string) ([]string, error) {
	chain := []string{path}
	for range MaxHops + 1 {
		info, err := f.Lstat(path)
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return chain, err
		}
		target, err := f.Readlink(path)
		if err != nil {
			return chain, err
		}
		path = f.Join(f.Real(filepath.Dir(path)), target)
		chain = append(chain, path)
	}
	return chain, &fs.PathError{Op: "follow", Path: chain[0], Err: syscall.ELOOP}
}
