package procinfo

import (
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"selfcheck/internal/files"
)

// Listeners returns, in rising order, the PIDs that hold a listening TCP socket
// on a port. The error is ErrGone if nothing listens, and fs.ErrPermission if
// something does and no holder can be seen.
//
// gopsutil's Connections drops all but one holder of a socket that workers share.
func Listeners(port int) ([]int, error) {
	pids, _ := allPIDs() // listenersAmong says why there are none
	return listenersAmong(pids, port)
}

func listenersAmong(pids []int, port int) ([]int, error) {
	if !hasProc() {
		return nil, ErrNoProc
	}
	v4, err := os.ReadFile("/proc/net/tcp")
	if err != nil {
		return nil, err
	}
	v6, _ := os.ReadFile("/proc/net/tcp6") // absent when IPv6 is off
	sockets := listeningSockets(string(v4)+string(v6), port)
	if len(sockets) == 0 {
		return nil, ErrGone
	}
	pids = slices.DeleteFunc(pids, func(pid int) bool { return !holdsAny(pid, sockets) })
	if len(pids) == 0 {
		return nil, fs.ErrPermission
	}
	return pids, nil
}

// listeningSockets picks sockets from /proc/net/tcp, and names them as the
// links in /proc/PID/fd do.
func listeningSockets(table string, port int) []string {
	const local, state, inode, listening = 1, 3, 9, "0A"
	var sockets []string
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) <= inode || fields[state] != listening {
			continue
		}
		_, hex, _ := strings.Cut(fields[local], ":")
		if number, err := strconv.ParseUint(hex, 16, 16); err == nil && int(number) == port {
			sockets = append(sockets, "socket:["+fields[inode]+"]")
		}
	}
	return sockets
}

func holdsAny(pid int, sockets []string) bool {
	dir := procPath(pid, "fd/")
	return slices.ContainsFunc(files.Host().Names(dir), func(fd string) bool {
		target, _ := os.Readlink(dir + fd)
		return slices.Contains(sockets, target)
	})
}
