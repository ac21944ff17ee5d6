package procinfo

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"selfcheck/internal/files"
)

// Images lists the executable, then each other file that is mapped as code.
// A replaced file cannot be read here, so it is never found to be SameBytes.
func (p *Process) Images() ([]Image, error) {
	mapped, err := p.codeFiles()
	if err != nil {
		return nil, err
	}
	if len(mapped) == 0 {
		return nil, ErrUnsupported
	}
	// The executable is the lowest, unless Rosetta has put its own files first.
	exe := max(0, slices.IndexFunc(mapped, func(file vnode) bool { return file.path == p.Exe }))
	mapped[0], mapped[exe] = mapped[exe], mapped[0]
	if mapped[0].path == "" {
		mapped[0].path = p.Exe
	}
	start := p.masterStart()
	var images []Image
	for i, file := range mapped {
		image := Image{Path: file.path, Exe: i == 0, State: file.state(start)}
		if image.Path != "" && p.worthListing(image) {
			images = append(images, image)
		}
	}
	return images, nil
}

func (p *Process) codeFiles() ([]vnode, error) {
	var mapped []vnode
	var data [regionInfoSize + vnodeInfoPathSize]byte
	for address := uint64(0); ; {
		err := nextFileRegion.fill(p.PID, address, data[:])
		if errors.Is(err, unix.EINVAL) { // past the last region
			return mapped, nil
		}
		if err != nil {
			return nil, err
		}
		r := parseRegion(&data)
		if r.end <= address {
			return mapped, nil
		}
		if r.executable && !slices.ContainsFunc(mapped, func(file vnode) bool { return file.inode == r.file.inode }) {
			mapped = append(mapped, r.file)
		}
		address = r.end
	}
}

func (v vnode) state(start time.Time) ImageState {
	var info unix.Stat_t
	switch err := unix.Stat(v.path, &info); {
	case files.Absent(err):
		return Gone
	case err == nil && info.Ino != v.inode && info.Size != v.size:
		return Replaced
	case err == nil && info.Ino != v.inode:
		return Unverified
	case v.times.overwrittenSince(start):
		return Overwritten
	}
	return Current
}

func timesAt(path string) fileTimes {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return fileTimes{}
	}
	return fileTimes{born: time.Unix(info.Btim.Unix()), modified: time.Unix(info.Mtim.Unix()), changed: time.Unix(info.Ctim.Unix())}
}
