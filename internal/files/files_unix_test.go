//go:build unix

package files

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

func TestReadRefusesWhatWouldHangOrFillMemory(t *testing.T) {
	fifo, huge := filepath.Join(t.TempDir(), "fifo"), filepath.Join(t.TempDir(), "huge")
	if err := errors.Join(syscall.Mkfifo(fifo, 0o600), os.WriteFile(huge, nil, 0o600), os.Truncate(huge, maxSize+1)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{fifo: ErrNotRegular, "/dev/zero": ErrNotRegular, huge: ErrTooLarge} {
		if _, err := Host().Read(path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
	if _, err := Host().List(fifo); err == nil || len(Host().Glob(fifo, "*")) > 0 {
		t.Error("a FIFO was listed")
	}
}

func TestChainStopsAtTheKernelsLimit(t *testing.T) {
	dir := t.TempDir()
	link := func(n int) string { return filepath.Join(dir, strconv.Itoa(n)) }
	err := os.WriteFile(link(0), nil, 0o600)
	for n := range MaxHops + 1 {
		err = errors.Join(err, os.Symlink(strconv.Itoa(n), link(n+1)))
	}
	if err != nil {
		t.Fatal(err)
	}
	if chain, err := Host().Chain(link(MaxHops)); err != nil || len(chain) != MaxHops+1 {
		t.Errorf("at the limit: %d paths, %v", len(chain), err)
	}
	if _, err := Host().Chain(link(MaxHops + 1)); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("over the limit: %v", err)
	}
}

func TestWithinGoesByWholeNames(t *testing.T) {
	if !Within("/a/b", "/a") || !Within("/a", "/a") || !Within("/a", "/") || Within("/ab", "/a") || Within("/a", "") {
		t.Error("a prefix was taken for a directory, or the reverse")
	}
}
