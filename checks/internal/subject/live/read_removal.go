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

// changedSince returns those of dirs whose entries changed after start.
func changedSince(fsys *files.FS, dirs []string, fresh *imports.Import, start time.Time) []ChangedDir {
	var changed []ChangedDir
	for _, dir := range dirs {
		info, err := fsys.Stat(dir)
		if err != nil || !isAfter(info.ModTime(), start) {
			continue
		}
		otherSite := dist.IsSite(dir) && !fsys.Same(dir, fresh.Deciding().Loads.Site())
		changed = append(changed, ChangedDir{Path: dir, OtherSite: otherSite, Gained: lastGained(fsys, dir, info.ModTime())})
	}
	return changed
}

// searchedBefore returns the directories in which another copy would have won over the fresh one.
// With assumesCwd, that one's position on the path is a guess, so that every other entry counts.
func searchedBefore(fsys *files.FS, fresh *imports.Import, assumesCwd bool) []string {
	c := fresh.Deciding().Loads
	if c.Kind == python.BuiltIn || c.Kind == python.Frozen {
		return nil
	}
	var entries []string
	for _, entry := range fresh.Path {
		own := c.Entry != nil && entry.Dir == c.Entry.Dir
		if own && !assumesCwd {
			break
		}
		if !own && entry.Source != python.FromStdlib {
			entries = append(append(entries, entry.Dir), deadPthEntries(fsys, entry.Dir)...)
		}
	}
	// A namespace package has a portion in each entry, and the entry itself may be what was removed.
	parts := strings.Split(fresh.Deciding().Name, ".")
	var dirs []string
	for _, entry := range entries {
		if dir := nearestPresent(fsys, filepath.Join(entry, filepath.Join(parts[:len(parts)-1]...))); !slices.Contains(dirs, dir) {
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
