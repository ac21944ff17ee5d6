package procinfo

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/internal/files"
)

// Image is a file whose machine code a process has mapped.
type Image struct {
	// Path is the file's present name, or its last one if it was deleted.
	Path string
	// Exe marks the executable; the others are libraries.
	Exe   bool
	State ImageState
}

// ImageState says how the mapped file relates to what is at its path now.
type ImageState int

const (
	// Current means that the mapped file is still there.
	Current ImageState = iota
	// SameBytes means that another file with the same content is there.
	SameBytes
	// Replaced means that a file with other content is there.
	Replaced
	// Gone means that no file is there.
	Gone
	// Overwritten means that the mapped file was written in place after the
	// process started. Only its times say so.
	Overwritten
	// Unverified means that another file is there, and that the two cannot be
	// compared.
	Unverified
)

// fileTimes holds the times of a file. born is zero where none is kept.
type fileTimes struct{ born, modified, changed time.Time }

const startError = 20 * time.Millisecond

func (p *Process) masterStart() time.Time {
	lineage, _ := p.Lineage()
	return lineage[len(lineage)-1].Start
}

// RenamedSince reports whether a directory that existed at start seems to have
// got its name after it. That leaves the dates of the files in it as they were.
func RenamedSince(dir string, start time.Time) bool {
	t, parent := timesAt(dir), filepath.Dir(dir)
	if !t.changed.After(start) || parent == dir || !files.Host().IsDir(dir) {
		return false
	}
	// A directory that everyone shares, such as /tmp, changes all the time.
	info, err := os.Stat(parent)
	return err == nil && info.Mode()&fs.ModeSticky == 0 && t.renamedSince(start, info.ModTime())
}

func (t fileTimes) renamedSince(start, parentModified time.Time) bool {
	start = start.Add(startError)
	// A new entry moves both times, and chmod leaves the parent alone. What
	// overlayfs copies up looks renamed too, but is born anew.
	onlyChangedSince := t.changed.After(start) && t.changed.After(t.modified)
	parentChangedToo := !parentModified.Before(t.changed.Add(-startError))
	return !t.born.After(start) && onlyChangedSince && parentChangedToo
}

// overwrittenSince reports whether a file that existed at start was written
// after it. One that is younger may have been loaded later, as it is now.
func (t fileTimes) overwrittenSince(start time.Time) bool {
	start = start.Add(startError)
	// A write moves both times. An mtime beyond the ctime was set by hand, or
	// by a machine with another clock.
	return !t.born.After(start) && t.modified.After(start) && !t.modified.After(t.changed)
}

// unpackedForOneRun reports whether a deleted library looks like one of those
// that JNI loaders and bundlers extract, load and remove at once.
func unpackedForOneRun(path, tmpdir string) bool {
	// An environment may live in a temporary directory, and pip moves what it
	// uninstalls to one.
	if strings.Contains(path, "/site-packages/") || strings.Contains(path, "/pip-uninstall-") {
		return false
	}
	temporary := []string{"/tmp", "/var/tmp", "/dev/shm", "/run", "/private/tmp", "/private/var/folders"}
	if filepath.IsAbs(tmpdir) {
		temporary = append(temporary, files.Host().Real(tmpdir))
	}
	return slices.ContainsFunc(temporary, func(dir string) bool { return files.Within(path, dir) })
}

// worthListing drops the libraries whose absence was the plan.
func (p *Process) worthListing(image Image) bool {
	return image.Exe || image.State != Gone || !unpackedForOneRun(image.Path, p.Env["TMPDIR"])
}
