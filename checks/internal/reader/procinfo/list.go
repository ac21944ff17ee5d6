package procinfo

import (
	"time"

	ps "github.com/shirou/gopsutil/v3/process"
)

// allPIDs returns the ids of all processes, in rising order.
func allPIDs() ([]int, error) {
	listed, err := ps.PidsWithContext(ownProc())
	pids := make([]int, len(listed))
	for i, pid := range listed {
		pids[i] = int(pid)
	}
	return pids, err
}

// List identifies every running process that can be seen, by rising id.
func List(now func() time.Time) ([]*Process, error) {
	pids, err := allPIDs()
	var all []*Process
	for _, pid := range pids {
		if p, err := Identify(pid, now); err == nil {
			all = append(all, p)
		}
	}
	if err == nil && len(all) == 0 {
		err = ErrNoProc // there is always the caller
	}
	return all, err
}
