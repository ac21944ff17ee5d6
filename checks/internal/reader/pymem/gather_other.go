//go:build !linux

package pymem

func gather(int, []uint64, []*[pageSize]byte) (filled int) { return 0 }
