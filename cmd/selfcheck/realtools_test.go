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

func TestRealTools(t *testing.T) { runScripts(t, "../../testdata/realtools", "TOOLS="+toolsDir(t)) }
