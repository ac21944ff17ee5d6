// Package files is the one way in which selfcheck looks at what it inspects. It
// resolves paths as the kernel does, bounds what it reads, and never waits on a
// FIFO or a device.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// An FS is a view of a file system: the host's, or the one below another root.
// Paths go in and come out as a program with that root would write them.
type FS struct {
	// root is the host's name for the top of the view, and "" for the host's own.
	root string
	// ignoresCase makes Real spell each name as its directory does.
	ignoresCase bool
	calls       *pendingCalls
}

// Host returns the view that selfcheck itself has.
func Host() *FS { return &FS{ignoresCase: namesIgnoreCase, calls: &pendingCalls{}} }

// Empty returns a view in which nothing exists, and so nothing can hang.
func Empty() *FS { return Host().Rooted(os.DevNull) }

// Rooted returns the view of a program whose root is dir, such as
// /proc/PID/root. No link and no ".." leads out of it. It needs Linux 5.6.
func (f *FS) Rooted(dir string) *FS {
	rooted := *f
	rooted.root = filepath.Join(f.root, dir)
	if f.root != "" {
		rooted.root = filepath.Join(f.root, filepath.Clean("/"+f.Real(dir)))
	}
	return &rooted
}

// Waiting returns the paths of the calls that have not returned yet, as on a
// network mount that hangs. It covers every view that was derived from f.
func (f *FS) Waiting() []string {
	f.calls.mu.Lock()
	defer f.calls.mu.Unlock()
	return slices.Clone(f.calls.paths)
}

type pendingCalls struct {
	mu    sync.Mutex
	paths []string
}

func (p *pendingCalls) begin(path string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paths = append(p.paths, path)
}

func (p *pendingCalls) end(path string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.Index(p.paths, path)
	p.paths = slices.Delete(p.paths, i, i+1)
}

// onTarget applies a system call to what path leads to. Every access goes through it or onName.
func onTarget[T any](f *FS, path string, call func(hostPath string) (T, error)) (T, error) {
	return below(f, path, "", call)
}

// onName applies a system call to the last name of path, even if that is a link.
func onName[T any](f *FS, path string, call func(hostPath string) (T, error)) (T, error) {
	dir, name := filepath.Split(path)
	if name == "" || name == ".." {
		return below(f, path, ".", call)
	}
	return below(f, dir, name, call)
}

// below applies call to a name in what path leads to, or for "" to that itself.
func below[T any](f *FS, path, name string, call func(hostPath string) (T, error)) (result T, err error) {
	whole := path + name
	if name == "." {
		whole = path
	}
	f.calls.begin(whole)
	defer f.calls.end(whole)
	if f.root == "" {
		return call(whole)
	}
	hostPath, release, err := resolveInRoot(f.root, path)
	if err != nil {
		return result, &fs.PathError{Op: "resolve", Path: whole, Err: err}
	}
	defer release()
	if name != "" {
		hostPath += "/" + name
	}
	result, err = call(hostPath)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		failed.Path = whole
	}
	return result, err
}

// Stat describes what path leads to.
func (f *FS) Stat(path string) (fs.FileInfo, error) { return onTarget(f, path, os.Stat) }

// Lstat describes a link itself.
func (f *FS) Lstat(path string) (fs.FileInfo, error) { return onName(f, path, os.Lstat) }

// Readlink returns the text of a link.
func (f *FS) Readlink(path string) (string, error) { return onName(f, path, os.Readlink) }

// Exists reports whether path leads to anything.
func (f *FS) Exists(path string) bool {
	_, err := f.Stat(path)
	return err == nil
}

// IsDir reports whether path leads to a directory.
func (f *FS) IsDir(path string) bool {
	info, err := f.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether path leads to a regular file.
func (f *FS) IsFile(path string) bool {
	info, err := f.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsLink reports whether path is a symbolic link, dead or not.
func (f *FS) IsLink(path string) bool {
	info, err := f.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// Created returns when a file was made, and zero where the file system does not record it.
func (f *FS) Created(path string) time.Time {
	at, _ := onName(f, path, func(hostPath string) (time.Time, error) { return created(hostPath), nil })
	return at
}
