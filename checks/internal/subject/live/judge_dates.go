package live

import (
	"slices"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/internal/files"
)

// fileChanges sorts files by what has happened to them since a process can have loaded them.
type fileChanges struct {
	// vanished were loaded and are gone. newer changed after since started.
	vanished, newer []string
	// rerouted are the links and directories that changed on the way to a file.
	rerouted []Move
	// since is the oldest process that has loaded one of the changed files.
	since *procinfo.Process
	// differing have other code than memory, by a function or a constant. alike are newer, and equal as far as memory shows.
	differing []DatedFile
	alike     []string
	// doubtful changed before the process was forked, and perhaps after they were loaded.
	doubtful []string
	// shrunk are directories that are searched first and may have lost a copy. grown show only new entries.
	shrunk, grown []string
	errs          []error
}

func sortChanges(dates FileDates) fileChanges {
	c := fileChanges{errs: slices.Clone(dates.ListErrs)}
	for _, file := range dates.Files {
		switch window := file.Window; {
		case files.Absent(file.Err):
			c.vanished = append(c.vanished, file.Path)
		case file.Err != nil:
			c.errs = append(c.errs, file.Err)
		case len(file.Moves) == 0 && file.InMemory.Outcome == Settled:
		case len(file.Moves) == 0 && file.InMemory.Outcome >= ConstantDiffers:
			c.blame(window.By)
			c.differing = append(c.differing, file)
		case len(file.Moves) == 0 && file.InMemory.Outcome == ComparableEqual && isAfter(file.Changed, window.Likely):
			c.blame(window.By)
			c.alike = append(c.alike, file.Path)
		case isAfter(file.Changed, window.Likely) || len(file.Moves) > 0:
			c.blame(window.By)
			c.rerouted = append(c.rerouted, file.Moves...)
			if len(file.Moves) == 0 {
				c.newer = append(c.newer, file.Path)
			}
		case isAfter(file.Changed, window.Earliest) || file.MovedEarlier:
			c.doubtful = append(c.doubtful, file.Path)
		}
	}
	for _, dir := range dates.SearchedFirst {
		// An installer adds as it removes, but never leaves two copies in one site directory.
		if dir.OtherSite || !dir.Gained {
			c.shrunk = append(c.shrunk, dir.Path)
		} else {
			c.grown = append(c.grown, dir.Path)
		}
	}
	return c
}

func (c *fileChanges) blame(loader *procinfo.Process) {
	if c.since == nil || loader.Start.Before(c.since.Start) {
		c.since = loader
	}
}

// count is the number of files that are not known to be unchanged.
func (c fileChanges) count() int {
	return len(c.vanished) + len(c.newer) + len(c.rerouted) + len(c.differing) + len(c.alike) + len(c.doubtful) + len(c.errs)
}
