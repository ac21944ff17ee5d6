//go:build linux && realtools

package executable

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// TestRealMise gives each config a version of its own, and takes the winner away until none is left.
func TestRealMise(t *testing.T) {
	home := t.TempDir()
	f := Finder{Files: files.Host(), Cwd: filepath.Join(home, "work"), Env: host.Env{"HOME": home, "MISE_ENV": "dev,ci"}}
	names := strings.Fields(`mise.toml .mise.toml mise.local.toml .mise.local.toml mise/config.toml .mise/config.toml
		mise/config.local.toml .mise/config.local.toml .config/mise.toml .config/mise.local.toml .config/mise/config.toml
		.config/mise/config.local.toml .config/mise/conf.d/a.toml .config/mise/conf.d/b.toml mise.dev.toml .mise.dev.toml
		mise.dev.local.toml mise.ci.toml .config/mise/config.ci.toml ../mise.local.toml ../.config/mise/config.toml`)
	for i, name := range names {
		path := filepath.Join(f.Cwd, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, fmt.Appendf(nil, "[tools]\nnode = '%d.0.0'\n", i+1), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for range names {
		line := strings.Fields("-s KILL 120 unshare --user --map-root-user --net --pid --fork --kill-child")
		mise := filepath.Join(os.Getenv("SELFCHECK_TOOLS"), "mise/bin/mise")
		cmd := exec.Command("timeout", append(line, mise, "current", "node")...)
		cmd.Dir = f.Cwd
		cmd.Env = []string{"PATH=/usr/bin:/bin", "HOME=" + home, "MISE_ENV=dev,ci", "MISE_OFFLINE=1", "MISE_TRUSTED_CONFIG_PATHS=" + home}
		out, err := cmd.Output()
		var number int
		if _, bad := fmt.Sscanf(string(out), "%d.", &number); bad != nil {
			t.Fatalf("mise: %v: %s", err, out)
		}
		winner := filepath.Join(f.Cwd, names[number-1])
		if versions, by := f.selection("mise", "node"); by != winner || !slices.Equal(versions, strings.Fields(string(out))) {
			t.Errorf("predicted %s, but mise takes %s", files.Rel(f.Cwd, by), names[number-1])
		}
		if err := os.Remove(winner); err != nil {
			t.Fatal(err)
		}
	}
}
