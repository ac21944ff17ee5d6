package procinfo

import (
	"slices"

	"golang.org/x/sys/unix"
)

// Listeners returns, in rising order, the PIDs that hold a listening TCP socket
// on a port. The error is ErrGone if nothing listens. Only root sees every
// holder, so for others it is fs.ErrPermission when the kernel's table has a
// listener and no holder can be seen.
//
// gopsutil's Connections runs lsof.
func Listeners(port int) ([]int, error) {
	pids, err := allPIDs()
	if err != nil {
		return nil, err
	}
	pids = slices.DeleteFunc(pids, func(pid int) bool { return !listens(pid, port) })
	switch {
	case len(pids) > 0:
		return pids, nil
	case unix.Geteuid() == 0:
		return nil, ErrGone
	}
	if table, err := unix.SysctlRaw("net.inet.tcp.pcblist_n"); err == nil && lacksListener(table, port) {
		return nil, ErrGone
	}
	return nil, unix.EPERM
}

func listens(pid, port int) bool {
	size, err := listDescriptors.ask(pid, 0, nil)
	if err != nil || size <= 0 {
		return false
	}
	table := make([]byte, size)
	if size, err = listDescriptors.ask(pid, 0, table); err != nil {
		return false
	}
	return slices.ContainsFunc(socketDescriptors(table[:min(size, len(table))]), func(fd uint32) bool {
		var info [socketFDInfoSize]byte
		return socketInfo.fill(pid, uint64(fd), info[:]) == nil && listensOn(&info, port)
	})
}
