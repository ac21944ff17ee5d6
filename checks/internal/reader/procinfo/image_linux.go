package procinfo

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"selfcheck/internal/files"
)

// Images lists the executable, then each other file that is mapped as code.
func (p *Process) Images() ([]Image, error) {
	exe, deleted, err := p.exeLink()
	if err != nil {
		if changed := p.Unchanged(); changed != nil {
			return nil, changed
		}
		return nil, err
	}
	mappings, err := readMaps(p.PID)
	if err != nil {
		return nil, err
	}
	var images []Image
	if onDisk(exe) {
		// The kernel lets nobody write to a running executable, so its times
		// say nothing.
		image := Image{Path: exe, Exe: true}
		if deleted {
			image.State = p.compare(exe, procPath(p.PID, "exe"), 0)
		}
		images = append(images, image)
	}
	if deleted {
		exe += deletedSuffix
	}
	start, locate := p.masterStart(), p.locator()
	for _, m := range codeFiles(mappings) {
		if m.path == exe || !onDisk(m.path) {
			continue
		}
		if image := p.library(m, start, locate); p.worthListing(image) {
			images = append(images, image)
		}
	}
	return images, nil
}

// onDisk is false for the names that the kernel invents for plain memory.
func onDisk(path string) bool {
	invented := []string{"/memfd:", "/SYSV", "/anon_hugepage", "/["}
	return !slices.ContainsFunc(invented, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}

// codeFiles returns the lowest mapping of each file that has an executable one.
func codeFiles(mappings []mapping) []mapping {
	type file struct {
		inode uint64
		path  string
	}
	var found []mapping
	lowest, listed := map[file]mapping{}, map[file]bool{}
	for _, m := range mappings {
		f := file{m.inode, m.path}
		// Starting again at offset 0 passes over a copy that was mapped as data.
		if _, seen := lowest[f]; !seen || m.offset == 0 {
			lowest[f] = m
		}
		if m.executable && !listed[f] {
			listed[f] = true
			found = append(found, lowest[f])
		}
	}
	return found
}

func (p *Process) library(m mapping, start time.Time, locate locator) Image {
	inode, times, err := inodeAndTimes(locate(m.path))
	// The inode only settles what the suffix means, because on overlayfs and
	// btrfs it can differ for one and the same file.
	if path, marked := strings.CutSuffix(m.path, deletedSuffix); marked && (err != nil || inode != m.inode) {
		return Image{Path: path, State: p.compare(path, p.mapFile(m), m.start)}
	}
	if err == nil && times.overwrittenSince(start) {
		return Image{Path: m.path, State: Overwritten}
	}
	return Image{Path: m.path}
}

// mapFile names the link to a mapped file, which only root may follow. Unlike
// maps, it has no leading zeros.
func (p *Process) mapFile(m mapping) string {
	from, to, _ := strings.Cut(m.span, "-")
	return procPath(p.PID, "map_files/"+strings.TrimLeft(from, "0")+"-"+strings.TrimLeft(to, "0"))
}

func timesAt(path string) fileTimes {
	if files.Host().IsLink(path) {
		path = files.Host().Real(path)
	}
	_, times, _ := inodeAndTimes(files.Host(), path) // zero times prove nothing
	return times
}

func inodeAndTimes(view *files.FS, path string) (uint64, fileTimes, error) {
	info, err := view.Stat(path)
	if err != nil {
		return 0, fileTimes{}, err
	}
	raw := info.Sys().(*syscall.Stat_t)
	return raw.Ino, fileTimes{born: view.Created(path), modified: info.ModTime(), changed: time.Unix(raw.Ctim.Unix())}, nil
}

// compare holds the file now at path against the deleted one that was there.
// That is read through oldLink, or else from memory at base unless base is 0.
func (p *Process) compare(path, oldLink string, base uint64) ImageState {
	view, name := p.locate(path)
	successor, info, err := view.Open(name)
	if files.Absent(err) {
		return Gone
	}
	if err != nil {
		return Unverified
	}
	defer successor.Close() //nolint:errcheck // only read
	if oldInfo, err := os.Stat(oldLink); err == nil && oldInfo.Size() != info.Size() {
		return Replaced
	}
	if old, _, err := files.Host().Open(oldLink); err == nil {
		defer old.Close() //nolint:errcheck // only read
		return compareRange(old, 0, successor, 0, info.Size())
	}
	if base == 0 {
		return Unverified
	}
	memory, err := os.Open(procPath(p.PID, "mem"))
	if err != nil {
		return Unverified
	}
	defer memory.Close() //nolint:errcheck // only read
	return compareLoaded(memory, base, successor)
}
