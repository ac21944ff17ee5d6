package pymem

import (
	"context"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func TestRenewKeepsNoOldPage(t *testing.T) {
	size := os.Getpagesize()
	area, err := unix.Mmap(-1, 0, 400*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Munmap(area) //nolint:errcheck // the test's own
	source, err := os.Open("/proc/self/mem")
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close() //nolint:errcheck // only read
	m, base := newMemory(context.Background(), source), uint64(uintptr(unsafe.Pointer(&area[0])))
	for at := 0; at < len(area); at += pageSize {
		m.u8(base + uint64(at))
		area[at] = byte(at/pageSize) | 1
	}
	// Gathering stops at this page, so those from there on are fetched singly.
	if err := unix.Mprotect(area[300*size:301*size], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	m.renew(os.Getpid())
	for at := 0; at < len(area); at += pageSize {
		if at/size == 300 {
			continue
		}
		if got, want := m.u8(base+uint64(at)), uint64(byte(at/pageSize)|1); got != want {
			t.Fatalf("at %d: got %d, want %d (%v)", at, got, want, m.err)
		}
	}
}
