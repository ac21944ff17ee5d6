package live

import (
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pymem"
)

// readHeldCode examines all the code of a process, apart from the module that is named, if one is.
func readHeldCode(r *core.Readers, run *Running, named string, lineageMemory func() []*pymem.Snapshot) *HeldCode {
	held, inside := &HeldCode{}, readersInside(r, run)
	switch {
	case run.Elsewhere:
		return held
	case run.Process.Memory != nil:
		held.Modules = dateOtherModules(inside, run, named, lineageMemory)
		held.AbsentEntries = readAbsentEntries(run.Process, named)
	case run.runsJVM():
		readJVM(inside, r.Files, run, held)
	case run.runsNode() && run.Script.Path != "":
		readNodePackage(inside, run, held)
	}
	if run.Container != nil {
		held.Mounts = readCodeMounts(r, run, slices.Concat(run.ownFiles(), held.paths(), run.moduleFiles()))
	}
	return held
}

// readersInside returns readers that see the files as the process does.
func readersInside(r *core.Readers, run *Running) *core.Readers {
	if run.Container == nil {
		return r
	}
	return r.Viewing(run.Process.Files)
}

// moduleFiles returns the files of all loaded Python modules, in the order of their paths.
func (run *Running) moduleFiles() []string {
	if run.Process.Memory == nil {
		return nil
	}
	var paths []string
	for _, entry := range run.Process.Memory.Modules {
		if path := loadedFile(run.Process, entry.File, nil); path != "" {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
