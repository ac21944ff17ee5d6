package process

import (
	"strings"

	"selfcheck/checks/internal/core"
)

// These are in the code that multiprocessing gives to the interpreters that it starts.
const (
	spawnedWorker = "from multiprocessing.spawn "
	forkServer    = "from multiprocessing.forkserver "
)

// readMaster returns the topmost process that p is a worker of, or 0.
func readMaster(p *Process) int {
	top := p.Process
	for range MaxParents {
		lineage, _ := top.Lineage()
		top = lineage[len(lineage)-1]
		line := strings.Join(top.CommandLine(), " ")
		if !strings.Contains(line, spawnedWorker) && !strings.Contains(line, forkServer) {
			break
		}
		// An orphan's parent is whoever adopted it.
		parent, err := top.Parent()
		if err != nil || parent.Program() != top.Program() {
			break
		}
		top = parent
	}
	if top.PID == p.PID {
		return 0
	}
	return top.PID
}

// ReadWorkers returns the children that run a Python's application with it: those
// it forked, and those that multiprocessing spawned or had its fork server fork.
func ReadWorkers(r *core.Readers, p *Process) []int {
	var pids []int
	for _, pid := range p.Children() {
		switch child := Read(r, pid); {
		case child.Err != nil:
		case child.Forked, strings.Contains(child.pythonLine().Code, spawnedWorker):
			pids = append(pids, pid)
		case strings.Contains(child.pythonLine().Code, forkServer):
			pids = append(pids, ReadWorkers(r, child)...)
		}
	}
	return pids
}
