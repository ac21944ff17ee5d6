//go:build platforms && linux

package platforms

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// wineRun runs a command at the top of the repository, with Go building for Windows.
func wineRun(t *testing.T, env []string, program string, args ...string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = "..", append(append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0"), env...)
	out, err := cmd.CombinedOutput()
	if err != nil || bytes.Contains(out, []byte("--- SKIP")) {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
}

// TestWine runs the unit tests of a Windows build, and the end-to-end checks in ./windows.
func TestWine(t *testing.T) {
	tools, err := filepath.Abs(os.Getenv("SELFCHECK_TOOLS"))
	loader := filepath.Join(tools, "wine/usr/lib/wine/wine64")
	if _, absent := os.Stat(loader); err != nil || absent != nil {
		t.Fatal("no Wine in $SELFCHECK_TOOLS; run make test-platforms")
	}
	dir := t.TempDir()
	exe := filepath.Join(dir, "selfcheck.exe")
	wineRun(t, nil, "go", "build", "-o", exe, "./cmd/selfcheck")
	// Wine has no network, so the modules that only tests need are fetched now.
	wineRun(t, nil, "go", "list", "-test", "-deps", "./...")

	// Drive Z: is the host's root.
	env := []string{"SELFCHECK_TOOLS=" + tools, "SELFCHECK_EXE=Z:" + exe}
	for _, part := range [][]string{{"unit", "./..."}, {"end-to-end", "-tags=platforms", "./platforms/windows"}} {
		t.Run(part[0], func(t *testing.T) {
			goTest := []string{filepath.Join(dir, "prefix"), "600", "go", "test", "-v", "-count=1", "-vet=off", "-exec", loader}
			wineRun(t, env, "platforms/testdata/with-wine", append(goTest, part[1:]...)...)
		})
	}
}
