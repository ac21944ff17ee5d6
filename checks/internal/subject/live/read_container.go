package live

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/mounts"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/internal/files"
)

// enterRoot makes a process that has its own mounts or root be read through them, where the system allows.
func enterRoot(r *core.Readers, run *Running) {
	outside := run.Process
	view := outside.Root(r.Files)
	root, rootErr := mounts.RootOf(r.Files, outside.PID)
	table, mountsErr := mounts.Read(r.Files, outside.PID)
	if rootErr != nil || mountsErr != nil || !view.IsDir("/") {
		return
	}
	run.Container = &Container{Root: root, Mounts: table}
	inside, info := *outside, *outside.Process
	info.Exe, info.Cwd = run.ownName(info.Exe), run.ownName(info.Cwd)
	inside.Files, inside.Process = view, &info
	run.Process = &inside
	for i, image := range run.Images {
		run.Images[i].Path = run.ownName(image.Path)
	}
}

// ownName turns a path that /proc shows into the process's own.
func (run *Running) ownName(shown string) string {
	if run.Container == nil || run.Container.Root == "/" || !files.Within(shown, run.Container.Root) {
		return shown
	}
	return filepath.Join("/", files.Rel(run.Container.Root, shown))
}

// hostName returns selfcheck's name for a file of the process, or "" if only its container has the file.
func hostName(r *core.Readers, run *Running, path string) string {
	if run.Container == nil {
		return path
	}
	return run.Container.Mounts.HostName(r.Files, run.Process.Files, path)
}

// isHostsOwn reports whether a path leads to the same on the host as in a view.
func isHostsOwn(view *files.FS, path string) bool {
	theirs, theirErr := view.Stat(path)
	ours, ourErr := files.Host().Stat(path) //nolint:forbidigo // the question is about the host, whatever view the caller has
	return theirErr == nil && ourErr == nil && os.SameFile(theirs, ours)
}

// readCodeMounts returns the mounts that put any of the files in the process's view.
func readCodeMounts(r *core.Readers, run *Running, code []string) []CodeMount {
	if run.Container == nil {
		return nil
	}
	var found []CodeMount
	seen, realDirs := map[string]bool{"/": true}, map[string]string{}
	for _, path := range code {
		dir, name := filepath.Split(path)
		if realDirs[dir] == "" {
			realDirs[dir] = run.Process.Files.Real(dir)
		}
		mount, ok := run.Container.Mounts.Over(filepath.Join(realDirs[dir], name))
		if !ok || seen[mount.Point] {
			continue
		}
		seen[mount.Point] = true
		if !isHostsOwn(run.Process.Files, mount.Point) {
			found = append(found, CodeMount{mount, readSuccessor(r, run, mount)})
		}
	}
	slices.SortFunc(found, func(a, b CodeMount) int { return strings.Compare(a.Point, b.Point) })
	return found
}

func readSuccessor(r *core.Readers, run *Running, mount mounts.Mount) procinfo.ImageState {
	switch {
	case !mount.Unlinked:
		return procinfo.Current
	case !r.Files.Exists(mount.Source):
		return procinfo.Gone
	case r.Files.IsDir(mount.Source):
		return procinfo.Replaced
	}
	switch same, err := sameContent(run.Process.Files, mount.Point, r.Files, mount.Source); {
	case err != nil:
		return procinfo.Unverified
	case same:
		return procinfo.SameBytes
	}
	return procinfo.Replaced
}
