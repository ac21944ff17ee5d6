//go:build unix

package mcpconfig

import (
	"errors"
	"testing"

	"golang.org/x/sys/unix"

	"selfcheck/internal/files"
)

func TestFIFOIsNotWaitedOn(t *testing.T) {
	w := newWorld(t)
	if err := unix.Mkfifo(w.path(".mcp.json"), 0o600); err != nil {
		t.Fatal(err)
	}
	w.define("opencode.json", "mcp", `{"command": ["run", "{file:.mcp.json}"]}`)
	result := Find(w.Query)
	equal(t, errors.Is(result.Broken[0].Err, files.ErrNotRegular), true)
	equal(t, errors.Is(result.Servers[0].MissingFiles[0].Err, files.ErrNotRegular), true)
}
