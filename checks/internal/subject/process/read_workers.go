package process

import (
	"strings"

	"selfcheck/checks/internal/core"
)

// ReadWorkers returns the children that run a Python's application with it: those
// it forked, and those that multiprocessing spawned or had its fork server fork.
func ReadWorkers(r *core.Readers, p *Process) []int {
	var pids []int
	for _, pid := range p.Children() {
		switch child := Read(r, pid); {
		case child.Err != nil:
		case child.Forked, strings.Contains(child.pythonLine().Code, "from multiprocessing.spawn "):
			pids = append(pids, pid)
		case strings.Contains(child.pythonLine().Code, "from multiprocessing.forkserver "):
			pids = append(pids, ReadWorkers(r, child)...)
		}
	}
	return pids
}
