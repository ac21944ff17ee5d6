package procinfo

import (
	"syscall"
	"unsafe"
)

// request selects a call and a flavor of proc_info(2).
type request struct{ call, flavor uintptr }

var (
	listDescriptors = request{2, 1}  // PROC_PIDLISTFDS
	directories     = request{2, 9}  // PROC_PIDVNODEPATHINFO
	executablePath  = request{2, 11} // PROC_PIDPATHINFO
	nextFileRegion  = request{2, 22} // PROC_PIDREGIONPATHINFO2
	socketInfo      = request{3, 3}  // PROC_PIDFDSOCKETINFO
)

// ask makes the system call behind libproc, which is out of reach without cgo.
// It returns the number of bytes filled, or of those needed if buffer is nil.
func (r request) ask(pid int, arg uint64, buffer []byte) (int, error) {
	n, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, r.call, uintptr(pid), r.flavor, uintptr(arg),
		uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer)))
	switch errno {
	case 0:
		return int(n), nil
	case syscall.ESRCH:
		return 0, ErrGone
	}
	return 0, errno
}

// fill asks for a structure. Another size means a layout that is not known here.
func (r request) fill(pid int, arg uint64, structure []byte) error {
	n, err := r.ask(pid, arg, structure)
	if err == nil && n != len(structure) {
		return ErrUnsupported
	}
	return err
}
