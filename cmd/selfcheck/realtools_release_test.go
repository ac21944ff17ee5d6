//go:build unix && realtools

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestRealRelease builds what is committed, from the modules that are already downloaded.
func TestRealRelease(t *testing.T) {
	source, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	modules, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	env := append(offlineEnv(t), "SOURCE="+source, "GOMODCACHE="+strings.TrimSpace(string(modules)), "GOPROXY=off")
	runScripts(t, "../../testdata/release", env...)
}
