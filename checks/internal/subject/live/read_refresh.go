package live

import (
	"fmt"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/refresh"
)

// An Object is a long-lived object, known by its type and address alone.
type Object struct {
	Name string
	pymem.Object
	// Inherited reports that the process has it from the master that it was forked from.
	Inherited bool
}

// At is the address as packs record it.
func (o Object) At() string { return fmt.Sprintf("%#x", o.Address) }

// ReadObjects returns the named objects of a process whose memory was read for them.
func ReadObjects(r *core.Readers, u *Running, names []string) []Object {
	if u.Memory == nil || len(names) == 0 {
		return nil
	}
	master := &pymem.Snapshot{}
	if len(u.Lineage) > 1 {
		if snapshot, err := pymem.Read(r.Ctx, u.Master().PID, pymem.Query{Objects: names}); err == nil {
			master = snapshot
		}
	}
	var objects []Object
	for _, name := range names {
		own := u.Memory.Objects[name]
		objects = append(objects, Object{name, own, own.Found && master.Objects[name] == own})
	}
	return objects
}

// ReadOutlives reports whether the process of a baseline still runs, and whether it has the same master as u.
func ReadOutlives(r *core.Readers, b *refresh.Baseline, u *Running) (alive, kin bool) {
	old, err := procinfo.Identify(b.PID, r.Host.Now)
	if err != nil || !b.Is(old.PID, old.Start) {
		return false, false
	}
	lineage, _ := old.Lineage()
	return true, lineage[len(lineage)-1].PID == u.Master().PID
}
