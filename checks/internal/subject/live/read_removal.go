package live

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/internal/files"
)

// findRemovals looks at the directories that are searched before the copy that was found.
func (h *LoadedModule) findRemovals(since time.Time) {
	c := h.New.Deciding().Loads
	for _, dir := range h.searchedBefore(c) {
		info, err := h.Files.Stat(dir)
		if err != nil || !isAfter(info.ModTime(), since) {
			continue
		}
		// An installer adds as it removes, but never leaves two copies in one site directory.
		otherSite := dist.IsSite(dir) && !h.Files.Same(dir, c.Site())
		if otherSite || !lastGained(h.Files, dir, info.ModTime()) {
			h.Shrunk = append(h.Shrunk, dir)
		} else {
			h.Grown = append(h.Grown, dir)
		}
	}
}

// searchedBefore returns the directories in which another copy would have won over c.
func (h *LoadedModule) searchedBefore(c *imports.Copy) []string {
	if c.Kind == python.BuiltIn || c.Kind == python.Frozen {
		return nil
	}
	var entries []string
	for _, entry := range h.New.Path {
		own := c.Entry != nil && entry.Dir == c.Entry.Dir
		if own && !h.assumesCwd {
			break
		}
		if !own && entry.Source != python.FromStdlib {
			entries = append(append(entries, entry.Dir), deadPthEntries(h.Files, entry.Dir)...)
		}
	}
	// A namespace package has a portion in each entry, and the entry itself may be what was removed.
	parts := strings.Split(h.New.Deciding().Name, ".")
	var dirs []string
	for _, entry := range entries {
		if dir := nearestPresent(h.Files, filepath.Join(entry, filepath.Join(parts[:len(parts)-1]...))); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// deadPthEntries returns the directories that a site directory's .pth files name, and that are gone.
func deadPthEntries(fsys *files.FS, site string) []string {
	if !dist.IsSite(site) {
		return nil
	}
	var dead []string
	for _, file := range fsys.Glob(site, "*.pth") {
		for _, line := range dist.ReadPth(fsys, file) {
			if line.Dir != "" && !fsys.Exists(line.Dir) {
				dead = append(dead, line.Dir)
			}
		}
	}
	return dead
}

func nearestPresent(fsys *files.FS, path string) string {
	for dir := range files.Upwards(path) {
		if fsys.Exists(dir) {
			return dir
		}
	}
	return path
}

// lastGained reports whether a new entry, such as a log, accounts for a directory's last change.
func lastGained(fsys *files.FS, dir string, modified time.Time) bool {
	return slices.ContainsFunc(fsys.Names(dir), func(name string) bool {
		return !isAfter(modified, fsys.Created(filepath.Join(dir, name)))
	})
}
