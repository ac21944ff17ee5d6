// Package archives reads the jars that a JVM has open, and the class path that it was given.
package archives

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// IsArchive reports whether a file is, by its name, one that a JVM loads classes from.
func IsArchive(path string) bool {
	return words.In(strings.ToLower(filepath.Ext(path)), ".jar .war .ear")
}

// Open returns the archives that a process has open, each held against what now has its name. Only
// Linux tells. view is the process's own, and ownName turns a path that /proc shows into one of that view.
func Open(host, view *files.FS, pid int, start time.Time, ownName func(string) string) []procinfo.Image {
	dir := "/proc/" + strconv.Itoa(pid) + "/fd/"
	var open []procinfo.Image
	for _, fd := range host.Names(dir) {
		shown, _ := host.Readlink(dir + fd) // it may have been closed since
		if path := ownName(strings.TrimSuffix(shown, " (deleted)")); IsArchive(path) {
			open = append(open, procinfo.Image{Path: path, State: compare(host, dir+fd, view, path, start)})
		}
	}
	slices.SortFunc(open, func(a, b procinfo.Image) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(open)
}

func compare(host *files.FS, descriptor string, view *files.FS, path string, start time.Time) procinfo.ImageState {
	held, heldErr := host.Stat(descriptor)
	named, namedErr := view.Stat(path)
	switch {
	case files.Absent(namedErr):
		return procinfo.Gone
	case heldErr != nil:
		return procinfo.Current // the JVM has closed it, and will open what is on disk
	case namedErr != nil:
		return procinfo.Unverified
	case os.SameFile(held, named):
		// One that is younger than the process was opened later, as it is now.
		if changed, _ := view.Changed(path); changed.After(start) && !view.Created(path).After(start) {
			return procinfo.Overwritten
		}
		return procinfo.Current
	case held.Size() != named.Size():
		return procinfo.Replaced
	}
	old, successor := digest(host, descriptor), digest(view, path)
	switch {
	case old == nil || successor == nil:
		return procinfo.Unverified
	case bytes.Equal(old, successor):
		return procinfo.SameBytes
	}
	return procinfo.Replaced
}

// digest returns nil for a file that cannot be read.
func digest(view *files.FS, path string) []byte {
	file, _, err := view.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // only read
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return nil
	}
	return sum.Sum(nil)
}

// ClassPath returns the entries of a JVM's class and module paths, given its arguments and $CLASSPATH.
func ClassPath(args []string, variable string) []string {
	var entries []string
	for i, arg := range args {
		option, value, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		if option == "-jar" {
			return []string{value} // it overrides the class path
		}
		if words.In(option, "-cp -classpath --class-path --module-path") {
			entries = append(entries, filepath.SplitList(value)...)
		}
	}
	if entries == nil {
		return filepath.SplitList(variable)
	}
	return entries
}

// Version returns the Implementation-Version of an archive's manifest, or "".
func Version(view *files.FS, path string) string {
	file, info, err := view.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // only read
	archive, err := zip.NewReader(file, info.Size())
	if err != nil {
		return ""
	}
	manifest, err := archive.Open("META-INF/MANIFEST.MF")
	if err != nil {
		return ""
	}
	const enough = 1 << 16
	text, _ := io.ReadAll(io.LimitReader(manifest, enough))
	for line := range strings.Lines(string(text)) {
		if version, ok := strings.CutPrefix(line, "Implementation-Version:"); ok {
			return strings.TrimSpace(version)
		}
	}
	return ""
}
