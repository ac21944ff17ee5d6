package gather

import "strings"

// Workers returns the children that run a Python's application with it: those
// it forked, and those that multiprocessing spawned or had its fork server fork.
func (r *Reader) Workers(p *Process) []int {
	var pids []int
	for _, pid := range p.Children() {
		switch child := r.Process(pid); {
		case child.Err != nil:
		case child.Forked, strings.Contains(child.pythonLine().Code, "from multiprocessing.spawn "):
			pids = append(pids, pid)
		case strings.Contains(child.pythonLine().Code, "from multiprocessing.forkserver "):
			pids = append(pids, r.Workers(child)...)
		}
	}
	return pids
}
