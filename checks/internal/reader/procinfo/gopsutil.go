package procinfo

// gopsutil is the process layer. Own code stands only where one of its calls
// has a gap, which is named beside that code.

import (
	"context"

	"github.com/shirou/gopsutil/v3/common"
	ps "github.com/shirou/gopsutil/v3/process"
)

// handle is used in place of ps.NewProcess, which on Linux opens the
// environment of PID 1 to detect a container, and on macOS sends a signal.
func handle(pid int) *ps.Process { return &ps.Process{Pid: int32(pid)} }

// ownProc keeps gopsutil on /proc. It would follow HOST_PROC, which monitoring
// containers set, to the processes of another PID namespace.
func ownProc() context.Context {
	return context.WithValue(context.Background(), common.EnvKey, common.EnvMap{common.HostProcEnvKey: "/proc"})
}
