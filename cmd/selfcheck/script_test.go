//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"selfcheck/internal/files"
)

// What no pack may show. The first two are parts of every script's paths.
const (
	privateUser    = "mwhitlock"
	privateProject = "quokkabank"
	plantedSecret  = "Zq8vK2mX7pLw4RtY9bNc3HsD"
)

// stage holds the binary and the test tools, where any user can run them.
var stage string

func TestMain(m *testing.M) {
	var err error
	if stage, err = os.MkdirTemp("", "selfcheck-test-"); err == nil {
		err = prepareStage()
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	os.RemoveAll(stage)
	os.Exit(code)
}

func prepareStage() error {
	stage = files.Host().Real(stage) // on macOS, /var is a link
	build := exec.Command("go", "build", "-buildvcs=false", "-o", filepath.Join(stage, "bin", "selfcheck"), ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	if err := os.CopyFS(stage, os.DirFS("../../testdata/tools")); err != nil {
		return err
	}
	return os.Chmod(stage, 0o755)
}

func TestScripts(t *testing.T) { runScripts(t, "../../testdata/script") }

func runScripts(t *testing.T, dir string, extraEnv ...string) {
	env := append(machineEnv(t), extraEnv...)
	testscript.Run(t, testscript.Params{
		Dir: dir, Cmds: scriptCommands, RequireUniqueNames: true, UpdateScripts: os.Getenv("UPDATE_GOLDEN") != "",
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Geteuid() == 0, nil
		},
		Setup: func(e *testscript.Env) error {
			home := filepath.Join(e.WorkDir, "home", privateUser)
			project := filepath.Join(home, "work", privateProject)
			if err := moveInto(e.WorkDir, project); err != nil {
				return err
			}
			e.Cd = project
			e.Vars = append(append(e.Vars, env...), "HOME="+home, "USER="+privateUser, "PROJECT="+project, "SECRET="+plantedSecret)
			w := &world{root: e.WorkDir, processes: map[string]*child{}}
			e.Values[worldKey{}] = w
			e.Defer(w.stopAll)
			return nil
		},
	})
}

// moveInto moves a script's own files to its private directory. Golden files
// stay, since testscript can update them only where it put them.
func moveInto(work, project string) error {
	unpacked, err := os.ReadDir(work)
	if err == nil {
		err = os.MkdirAll(project, 0o755)
	}
	for _, entry := range unpacked {
		if err == nil && entry.Name() != ".tmp" && entry.Name() != "golden" {
			err = os.Rename(filepath.Join(work, entry.Name()), filepath.Join(project, entry.Name()))
		}
	}
	return err
}

// machineEnv finds the real tools, past any shim, and leaves the rest of the machine out.
func machineEnv(t *testing.T) []string {
	ask := func(name string, args ...string) []string {
		out, err := exec.Command(name, args...).Output()
		if err != nil {
			t.Fatalf("the tests need %s: %v", name, err)
		}
		return strings.Split(strings.TrimSpace(string(out)), "\n")
	}
	// The system's Python comes first because every user can run it. That of macOS is a stub.
	python := "python3"
	if _, err := os.Stat("/usr/bin/python3"); err == nil && runtime.GOOS != "darwin" {
		python = "/usr/bin/python3"
	}
	about := ask(python, "-B", "-c", `import sys, importlib.machinery as m; print(sys.executable, "python%d.%d" % sys.version_info[:2], m.EXTENSION_SUFFIXES[0], sep="\n")`)
	goEnv := ask("go", "env", "GOROOT", "GOCACHE")
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	return []string{
		"PYTHON=" + about[0], "PYX=" + about[1], "EXT=" + about[2], "SELFCHECK=" + filepath.Join(stage, "bin", "selfcheck"),
		"PATH=" + strings.Join([]string{filepath.Join(stage, "bin"), "/usr/bin", "/bin", filepath.Dir(git), filepath.Dir(about[0]), filepath.Join(goEnv[0], "bin")}, ":"),
		"GOCACHE=" + goEnv[1], "GOTOOLCHAIN=local", "CGO_ENABLED=0", "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	}
}
