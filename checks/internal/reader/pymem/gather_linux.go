package pymem

import (
	"slices"

	"golang.org/x/sys/unix"
)

// gather fills pages from their addresses in a process, many to a system call.
// It stops at the first that it cannot read, and returns how many it has filled.
func gather(pid int, addresses []uint64, pages []*[pageSize]byte) (filled int) {
	const maxVectors = 1024 // the kernel's limit
	vectors := min(len(addresses), maxVectors)
	local, remote := make([]unix.Iovec, vectors), make([]unix.RemoteIovec, vectors)
	for part := range slices.Chunk(addresses, maxVectors) {
		for i, address := range part {
			local[i].Base = &pages[filled+i][0]
			local[i].SetLen(pageSize)
			remote[i] = unix.RemoteIovec{Base: uintptr(address), Len: pageSize}
		}
		n, err := unix.ProcessVMReadv(pid, local[:len(part)], remote[:len(part)], 0)
		if err != nil {
			break
		}
		if filled += n / pageSize; n < len(part)*pageSize {
			break
		}
	}
	return filled
}
