//go:build unix

package procinfo

import ps "github.com/shirou/gopsutil/v3/process"

// allPIDs returns the ids of all processes, in rising order.
func allPIDs() ([]int, error) {
	listed, err := ps.PidsWithContext(ownProc())
	pids := make([]int, len(listed))
	for i, pid := range listed {
		pids[i] = int(pid)
	}
	return pids, err
}
