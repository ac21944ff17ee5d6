package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"selfcheck/internal/host"
)

func TestUntrustedCodeIsNotStartedUnconfined(t *testing.T) {
	made := filepath.Join(t.TempDir(), "made")
	c := shell("echo > " + made)
	c.Untrusted = true
	runner := Unconfined(host.New(nil, "/"))
	if _, err := runner.Run(t.Context(), c); !errors.Is(err, ErrUnconfined) || runner.Children() != "none" {
		t.Errorf("got %v, children %s", err, runner.Children())
	}
	if _, err := os.Stat(made); err == nil {
		t.Error("the command ran")
	}
}
