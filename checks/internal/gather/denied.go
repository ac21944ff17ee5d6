package gather

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/python"
	"selfcheck/internal/files"
)

// denied returns the error of the first file or directory that may not be read.
// Python passes over such a place in silence, as if nothing were there.
func denied(paths ...string) error {
	for _, path := range paths {
		if path == "" {
			continue
		}
		// With the dot, a directory must allow both listing and entering.
		file, err := os.Open(path + string(os.PathSeparator) + ".")
		if files.IsFile(path) {
			file, _, err = files.Open(path)
		}
		if err == nil {
			file.Close()
		} else if errors.Is(err, fs.ErrPermission) {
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
	return denied(slices.Concat(d.HookFiles(), d.Targets())...)
}

// deniedOnPath looks at every place that an interpreter would search, and at the files that name them.
func deniedOnPath(in *Interpreter) error {
	if len(in.DeniedEntries) > 0 {
		return deniedAt(in.DeniedEntries[0].Dir)
	}
	var paths []string
	for _, file := range in.startUpFiles() {
		paths = append(paths, file)
		for _, line := range dist.ReadPth(file) {
			paths = append(paths, line.Dir)
		}
	}
	return denied(paths...)
}

func (in *Interpreter) startUpFiles() []string {
	var found []string
	for _, entry := range in.Path {
		if entry.Source == python.FromSite || entry.Source == python.FromUserSite {
			found = append(found, dist.StartUpFiles(entry.Dir)...)
		}
	}
	return found
}

// deniedToImport returns the error of an unreadable place that could change the answer.
func deniedToImport(im *Import, related []*dist.Dist) error {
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
	return deniedOnPath(im.Interpreter)
}
