//go:build unix && realtools

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// TestRealCargo names the toolchain, since rustup's cargo finds none from a script's own home.
func TestRealCargo(t *testing.T) {
	rust, err := exec.Command("rustc", "--print", "sysroot").Output()
	if err != nil {
		t.Fatalf("rustc is needed: %v", err)
	}
	runScripts(t, "../../testdata/realtools/cargo", append(offlineEnv(t), "RUST="+strings.TrimSpace(string(rust)))...)
}
