package files

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// List returns the entries of a directory, sorted by name. Take only their
// names and types from them, and the rest from Lstat.
func (f *FS) List(dir string) ([]fs.DirEntry, error) { return onTarget(f, dir, os.ReadDir) }

// OpenListed opens what List has just shown to be a regular file.
func (f *FS) OpenListed(path string) (io.ReadCloser, error) {
	file, err := onTarget(f, path, openListed)
	if err != nil {
		return nil, err
	}
	return watched{file, f.calls, path}, nil
}

// Names returns the names in a directory, or none when it cannot be listed.
func (f *FS) Names(dir string) []string {
	entries, _ := f.List(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

// Glob matches a slashed pattern below dir, whose own name may hold any character.
func (f *FS) Glob(dir, pattern string) []string {
	if dir == "" {
		return nil
	}
	matches, _ := fs.Glob(subtree{f, dir}, pattern)
	for i, match := range matches {
		matches[i] = filepath.Join(dir, match)
	}
	return matches
}

// WalkDir is filepath.WalkDir, except that dir itself may be a link.
func (f *FS) WalkDir(dir string, visit fs.WalkDirFunc) error {
	return fs.WalkDir(subtree{f, dir}, ".", func(name string, entry fs.DirEntry, err error) error {
		return visit(filepath.Join(dir, name), entry, err)
	})
}

// Nearest returns the closest of dir and its parents that holds one of the
// names, or "".
func (f *FS) Nearest(dir string, names ...string) string {
	for dir := range Upwards(dir) {
		for _, name := range names {
			if f.Exists(filepath.Join(dir, name)) {
				return dir
			}
		}
	}
	return ""
}

// subtree lets the standard library glob and walk a directory of a view.
type subtree struct {
	view *FS
	dir  string
}

func (s subtree) path(name string) string {
	if name == "." {
		return s.dir
	}
	return strings.TrimSuffix(s.dir, "/") + string(filepath.Separator) + filepath.FromSlash(name)
}

func (s subtree) Stat(name string) (fs.FileInfo, error)      { return s.view.Stat(s.path(name)) }
func (s subtree) ReadDir(name string) ([]fs.DirEntry, error) { return s.view.List(s.path(name)) }

func (s subtree) Open(name string) (fs.File, error) {
	file, _, err := s.view.Open(s.path(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}
