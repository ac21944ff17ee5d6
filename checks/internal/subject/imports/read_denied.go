package imports

import (
	"io/fs"
	"slices"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

// Denied returns the error of the first file or directory that may not be read.
// Python passes over such a place in silence, as if nothing were there.
func Denied(fsys *files.FS, paths ...string) error {
	for _, path := range paths {
		if path != "" && fsys.Denied(path) {
			return deniedAt(path)
		}
	}
	return nil
}

func deniedAt(path string) error { return &fs.PathError{Op: "read", Path: path, Err: fs.ErrPermission} }

// DeniedToInstall looks at all that an editable install needs.
func DeniedToInstall(d *dist.Dist) error {
	if d.Kind != dist.Editable {
		return nil
	}
	return Denied(d.Files, slices.Concat(d.HookFiles(), d.Targets())...)
}

// DeniedOnPath looks at every place that an interpreter would search, and at the files that name them.
func DeniedOnPath(fsys *files.FS, in *interpreter.Interpreter) error {
	if len(in.DeniedEntries) > 0 {
		return deniedAt(in.DeniedEntries[0].Dir)
	}
	var paths []string
	for _, file := range in.StartUpFiles(fsys) {
		paths = append(paths, file)
		for _, line := range dist.ReadPth(fsys, file) {
			paths = append(paths, line.Dir)
		}
	}
	return Denied(fsys, paths...)
}

// deniedToImport returns the error of an unreadable place that could change the answer.
func deniedToImport(fsys *files.FS, im *Import, related []*dist.Dist) error {
	for _, level := range im.Levels {
		// A package whose __init__.py cannot be seen passes for a namespace.
		namespace := level.Loads != nil && level.Loads.Kind == python.Namespace
		if level.Denied != "" && (im.Found == nil || namespace) {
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
		if err := DeniedToInstall(d); err != nil && d.Claims(im.Module) {
			return err
		}
	}
	return DeniedOnPath(fsys, im.Interpreter)
}
