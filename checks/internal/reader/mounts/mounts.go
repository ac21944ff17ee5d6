// Package mounts reads what is mounted where a process sees it. Only Linux tells.
package mounts

import (
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"selfcheck/internal/files"
)

// A Mount puts a file or directory in a process's view.
type Mount struct {
	// Point is where the process sees it.
	Point string
	// Source is selfcheck's name for what was mounted, or "" if it has none.
	Source string
	// Unlinked reports that what was mounted has lost that name, which may now be another file's.
	Unlinked bool
}

// A Table holds a process's mounts by their points. Of several on one point, it has the uppermost.
type Table map[string]Mount

// Read returns the mounts of a process. host is selfcheck's own view.
func Read(host *files.FS, pid int) (Table, error) {
	theirs, err := host.Read("/proc/" + strconv.Itoa(pid) + "/mountinfo")
	if err != nil {
		return nil, err
	}
	ours, err := host.Read("/proc/self/mountinfo")
	if err != nil {
		return nil, err
	}
	return relate(parse(string(theirs)), parse(string(ours))), nil
}

// Over returns the mount that a path with no links in it lies on.
func (t Table) Over(file string) (Mount, bool) {
	for above := range files.Upwards(file) {
		if mount, ok := t[above]; ok {
			return mount, true
		}
	}
	return Mount{}, false
}

// HostName returns selfcheck's name for the file that the process calls name, or "" if it has none.
func (t Table) HostName(host, view *files.FS, name string) string {
	theirs, err := view.Stat(name)
	if err != nil {
		return ""
	}
	candidates, resolved := []string{name}, view.Real(name)
	if mount, ok := t.Over(resolved); ok && mount.Source != "" {
		candidates = append(candidates, path.Join(mount.Source, files.Rel(mount.Point, resolved)))
	}
	for _, candidate := range candidates {
		if ours, err := host.Stat(candidate); err == nil && os.SameFile(ours, theirs) {
			return candidate
		}
	}
	return ""
}

// RootOf returns what /proc puts in front of the paths of a process that has changed its root, or else "/".
func RootOf(host *files.FS, pid int) (string, error) {
	return host.Readlink("/proc/" + strconv.Itoa(pid) + "/root")
}

// An entry is a line of mountinfo. root is a path within the device's file system.
type entry struct {
	device, root, point string
	unlinked            bool
}

func parse(text string) []entry {
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`).Replace
	var entries []entry
	for line := range strings.Lines(text) {
		if fields := strings.Split(line, " "); len(fields) > 5 {
			root, unlinked := strings.CutSuffix(fields[3], "//deleted")
			entries = append(entries, entry{fields[2], unescape(root), unescape(fields[4]), unlinked})
		}
	}
	return entries
}

// relate names each source through that mount of ours which shows the most of its file system.
func relate(theirs, ours []entry) Table {
	slices.SortStableFunc(ours, func(a, b entry) int { return len(a.root) - len(b.root) })
	table := Table{}
	for _, their := range theirs {
		mount := Mount{Point: their.point, Unlinked: their.unlinked}
		shows := func(our entry) bool {
			return our.device == their.device && !our.unlinked && files.Within(their.root, our.root)
		}
		if i := slices.IndexFunc(ours, shows); i >= 0 {
			mount.Source = path.Join(ours[i].point, files.Rel(ours[i].root, their.root))
		}
		table[mount.Point] = mount
	}
	return table
}
