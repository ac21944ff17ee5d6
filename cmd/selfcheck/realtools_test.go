//go:build unix && realtools

package main

import (
	"os"
	"testing"
)

func toolsDir(t *testing.T) string {
	dir := os.Getenv("SELFCHECK_TOOLS")
	if dir == "" {
		t.Fatal("SELFCHECK_TOOLS is not set; run make test-real")
	}
	return dir
}

// offlineEnv names the tools, and keeps the installers among them off the network.
func offlineEnv(t *testing.T) []string {
	return []string{
		"TOOLS=" + toolsDir(t), "PIP_NO_INDEX=1", "PIP_NO_CACHE_DIR=1", "PIP_DISABLE_PIP_VERSION_CHECK=1",
		"UV_OFFLINE=1", "UV_NO_CONFIG=1", "CARGO_NET_OFFLINE=true",
	}
}

func TestRealTools(t *testing.T) { runScripts(t, "../../testdata/realtools", offlineEnv(t)...) }
