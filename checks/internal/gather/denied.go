package gather

import (
	"io/fs"
	"slices"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
)

// denied returns the error of the first file or directory that may not be read.
// Python passes over such a place in silence, as if nothing were there.
func denied(fsys *files.FS, paths ...string) error {
	for _, path := range paths {
		if path != "" && fsys.Denied(path) {
			return deniedAt(path)
		}
	}
	return nil
}

func deniedAt(path string) error { return &fs.PathError{Op: "read", Path: path, Err: fs.ErrPermission} }

// deniedToInstall looks at all that an editable install needs.
func deniedToInstall(d *dist.Dist) error {
	if d.Kind != dist.Editable {
		return nil
	}
	return denied(d.Files, slices.Concat(d.HookFiles(), d.Targets())...)
}

// deniedOnPath looks at every place that an interpreter would search, and at the files that name them.
func deniedOnPath(fsys *files.FS, in *Interpreter) error {
	if len(in.DeniedEntries) > 0 {
		return deniedAt(in.DeniedEntries[0].Dir)
	}
	var paths []string
	for _, file := range in.startUpFiles(fsys) {
		paths = append(paths, file)
		for _, line := range dist.ReadPth(fsys, file) {
			paths = append(paths, line.Dir)
		}
	}
	return denied(fsys, paths...)
}

func (in *Interpreter) startUpFiles(fsys *files.FS) []string {
	var found []string
	for _, entry := range in.Path {
		if entry.Source == python.FromSite || entry.Source == python.FromUserSite {
			found = append(found, dist.StartUpFiles(fsys, entry.Dir)...)
		}
	}
	return found
}

// deniedToImport returns the error of an unreadable place that could change the answer.
func deniedToImport(fsys *files.FS, im *Import, related []*dist.Dist) error {
	for _, level := range im.Levels {
		// A package whose __init__.py cannot be seen passes for a namespace.
		if level.Denied != "" && (im.Found == nil || level.Loads != nil && level.Loads.Kind == python.Namespace) {
			return deniedAt(level.Denied)
		}
	}
	if c := im.Deciding().Loads; c != nil && c.Kind != python.Namespace {
		// The installed copy, which is the intended one, may lie in a site directory.
		i := slices.IndexFunc(im.DeniedEntries, func(e python.Entry) bool { return e.Source == python.FromSite })
		if i < 0 || c.Standard() {
			return nil
		}
		return deniedAt(im.DeniedEntries[i].Dir)
	}
	if im.Found != nil && !im.Found.Empty {
		return nil
	}
	for _, d := range related {
		if err := deniedToInstall(d); err != nil && d.Claims(im.Module) {
			return err
		}
	}
	return deniedOnPath(fsys, im.Interpreter)
}
