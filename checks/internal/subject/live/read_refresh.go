package live

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/refresh"
)

// ReadObjects returns the named objects of a process whose memory was read for them.
func ReadObjects(r *core.Readers, run *Running, names []string) []Object {
	if run.Process.Memory == nil || len(names) == 0 {
		return nil
	}
	master := &pymem.Snapshot{}
	if len(run.Lineage) > 1 {
		if snapshot, err := pymem.Read(r.Ctx, run.Master().PID, pymem.Query{Objects: names}); err == nil {
			master = snapshot
		}
	}
	var objects []Object
	for _, name := range names {
		own := run.Process.Memory.Objects[name]
		objects = append(objects, Object{name, own, own.Found && master.Objects[name] == own})
	}
	return objects
}

// readPredecessor looks for the process that a baseline describes.
func readPredecessor(r *core.Readers, b *refresh.Baseline, run *Running) Predecessor {
	old, err := procinfo.Identify(b.PID, r.Host.Now)
	if err != nil || !b.Is(old.PID, old.Start) {
		return Predecessor{}
	}
	lineage, _ := old.Lineage()
	return Predecessor{Alive: true, SameMaster: lineage[len(lineage)-1].PID == run.Master().PID}
}
