//go:build linux && realtools

package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"
)

// installedModules prints the top-level modules of an interpreter's site directories.
const installedModules = `
import pkgutil, site
print(*{m.name for m in pkgutil.iter_modules(site.getsitepackages()) if m.name.isidentifier()})`

// TestRealLoadRaisesNoFalseAlarm checks every installed top-level module of two healthy environments.
func TestRealLoadRaisesNoFalseAlarm(t *testing.T) {
	var unknown atomic.Int64
	total := 0
	for name, python := range map[string]string{"conda": toolsDir(t) + "/science/bin/python", "debian": "/usr/bin/python3"} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			listed, err := commandIn(home, python, "-B", "-c", installedModules).Output()
			modules := strings.Fields(string(listed))
			if err != nil || len(modules) < 3 {
				t.Fatalf("found %q: %v", modules, err)
			}
			total += len(modules)
			var workers errgroup.Group
			workers.SetLimit(runtime.GOMAXPROCS(0))
			for _, module := range modules {
				workers.Go(func() error {
					if code, pack := strictImport(home, python, module); code != 0 {
						t.Errorf("%s", pack)
					}
					switch code, pack := strictImport(home, python, module, "--load"); {
					case code == 0:
					case strings.Contains(pack, " UNKNOWN\n"):
						unknown.Add(1)
						t.Logf("%s is unknown", module)
					default:
						t.Errorf("%s", pack)
					}
					return nil
				})
			}
			_ = workers.Wait() // the workers report through t
		})
	}
	t.Logf("%d modules, %d unknown", total, unknown.Load())
	if int(unknown.Load())*20 > total {
		t.Error("more than one in twenty is unknown")
	}
}

func strictImport(home, python, module string, flags ...string) (exitCode int, pack string) {
	args := append([]string{"import", module, "--python", python, "--strict", "--timeout=2m"}, flags...)
	out, err := commandIn(home, filepath.Join(stage, "bin", "selfcheck"), args...).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), string(out)
	} else if err != nil {
		return -1, err.Error()
	}
	return 0, string(out)
}
