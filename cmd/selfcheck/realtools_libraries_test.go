//go:build linux && realtools

package main

import (
	"debug/elf"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sync/errgroup"
)

// TestRealSystemProgramsPass checks every dynamic program of the system, and runs none.
func TestRealSystemProgramsPass(t *testing.T) {
	paths, _ := filepath.Glob("/usr/bin/*") // the pattern is well-formed
	home, total := t.TempDir(), 0
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, path := range paths {
		if !needsLibraries(path) {
			continue
		}
		total++
		workers.Go(func() error {
			check := commandIn(home, filepath.Join(stage, "bin", "selfcheck"), "binary", path, "--no-exec", "--strict", "--timeout=2m")
			if pack, err := check.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", path, err, pack)
			}
			return nil
		})
	}
	_ = workers.Wait() // the workers report through t
	t.Logf("%d dynamic programs", total)
	if total < 50 {
		t.Error("too few were found")
	}
}

func needsLibraries(path string) bool {
	image, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer image.Close()
	libraries, err := image.ImportedLibraries()
	return err == nil && len(libraries) > 0
}
