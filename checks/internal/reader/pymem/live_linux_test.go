package pymem

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"selfcheck/checks/internal/reader/procinfo"
)

//go:embed testdata/target.py
var targetScript []byte

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// python3 returns the interpreter on PATH, behind any shim.
func python3() string {
	return strings.TrimSpace(string(must(exec.Command("python3", "-I", "-c", "import sys; print(sys.executable)").Output())))
}

// start runs a program that prints one line and ends when its input does.
func start(t testing.TB, program string, args ...string) (pid int, line []byte, stop func()) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = t.TempDir(), os.Stderr
	cmd.Env = []string{"HOME=" + cmd.Dir, "REMOVED=1", "UNASKED=1", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1"}
	check(os.WriteFile(filepath.Join(cmd.Dir, "target.py"), targetScript, 0o600))
	input, output := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	check(cmd.Start())
	stop = func() {
		_ = input.Close()
		_ = cmd.Wait() // only what it printed matters
	}
	t.Cleanup(stop)
	return cmd.Process.Pid, must(bufio.NewReader(output).ReadBytes('\n')), stop
}

// startCode runs code in python3, and then waits.
func startCode(t testing.TB, code string, flags ...string) int {
	pid, _, _ := start(t, python3(), append(flags, "-c", "import sys\n"+code+"\nprint(flush=True); sys.stdin.read()")...)
	return pid
}

func compareWithOwnReport(t *testing.T, python string) {
	pid, line, _ := start(t, python, "target.py")
	var report struct {
		Query    Query
		RawPath  []string
		Snapshot Snapshot
	}
	check(json.Unmarshal(line, &report))
	want := report.Snapshot
	for _, entry := range report.RawPath {
		want.Path = append(want.Path, string(must(hex.DecodeString(entry))))
	}
	got, err := Read(t.Context(), pid, report.Query)
	if err != nil {
		t.Fatal(err)
	}
	for query, object := range want.Objects {
		if got.Objects[query] != object {
			t.Errorf("%s: got %+v, want %+v", query, got.Objects[query], object)
		}
	}
	got.Objects, want.Objects = nil, nil
	if !reflect.DeepEqual(*got, want) {
		t.Errorf("got  %+v\nwant %+v", *got, want)
	}
	all := must(Read(t.Context(), pid, Query{AllModules: true})).Modules
	for name, module := range want.Modules {
		if !reflect.DeepEqual(all[name], module) || all["os"].File == "" {
			t.Errorf("%s, among all modules: got %+v, want %+v", name, all[name], module)
		}
	}
}

func TestAgreesWithTheProcess(t *testing.T) { compareWithOwnReport(t, python3()) }

func checkLoadTimes(t *testing.T, python string) {
	before := time.Now().Add(-time.Millisecond)
	pid, _, _ := start(t, python, "-S", "-c", "import colorsys, logging, getopt, sys; print(flush=True); sys.stdin.read()")
	got := must(Read(t.Context(), pid, Query{Modules: []string{"colorsys", "getopt"}})).Modules
	if !got["colorsys"].NotBefore.IsZero() || got["getopt"].NotBefore.Before(before) {
		t.Errorf("started at %v, got %+v", before, got)
	}
}

func TestLoggingDatesLaterModules(t *testing.T) { checkLoadTimes(t, python3()) }

func TestWithoutSite(t *testing.T) {
	got := must(Read(t.Context(), startCode(t, "", "-S"), Query{Variables: []string{"HOME"}}))
	if got.HasEnviron || got.MainFile != "" || got.Path[0] != "" {
		t.Errorf("got %+v", got)
	}
}

func TestUnaskedChangesDoNotMatter(t *testing.T) {
	pid := startCode(t, `
import threading
def churn():
    global busy
    while True:
        busy = [object()]
threading.Thread(target=churn, daemon=True).start()`)
	for range 20 {
		if got, err := Read(t.Context(), pid, Query{Modules: []string{"threading"}}); err != nil || !got.Modules["threading"].IsModule {
			t.Fatalf("got %+v, %v", got, err)
		}
	}
}

func TestTornReadsLeakNothing(t *testing.T) {
	pid := startCode(t, `
import threading
def churn():
    for i in range(10**12):
        sys.path = ["/dir/%06d" % (i % 7) for _ in range(9)]
        secrets = ["sk-x-%06d" % i for _ in range(9)]
threading.Thread(target=churn, daemon=True).start()`)
	for range 10 {
		got, err := Read(t.Context(), pid, Query{})
		if err != nil && !errors.Is(err, ErrUnstable) || strings.Contains(fmt.Sprint(got), "sk-x-") {
			t.Fatalf("got %+v, %v", got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	expect := func(ctx context.Context, pid int, want error) {
		t.Helper()
		if _, err := Read(ctx, pid, Query{}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	shell, _, stop := start(t, "/bin/sh", "-c", "echo; read line")
	expect(t.Context(), shell, ErrNotPython)
	stop()
	expect(t.Context(), shell, ErrGone)
	expect(t.Context(), startCode(t, "sys.modules['sys'] = 1"), ErrUnknownVersion)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	expect(cancelled, startCode(t, ""), context.Canceled)
}

func liveMemory(t *testing.T, pid int) (*memory, []uint64) {
	source := must(os.Open(fmt.Sprintf("/proc/%d/mem", pid)))
	t.Cleanup(func() { check(source.Close()) })
	return newMemory(t.Context(), source), must(procinfo.FileAddresses(pid))
}

func TestSysIsFoundWhenItsFieldHasMoved(t *testing.T) {
	m, bases := liveMemory(t, startCode(t, ""))
	h := heap{m, must(findRuntime(m, bases))}
	want := must(h.findSys())
	h.sysDict = 0
	if got, err := h.findSys(); got != want {
		t.Errorf("got %#x, %v, want %#x", got, err, want)
	}
}

func TestExitIsNoticedInTheMiddle(t *testing.T) {
	pid, _, stop := start(t, "/bin/sh", "-c", "echo; read line")
	m, bases := liveMemory(t, pid)
	stop()
	if _, err := findRuntime(m, bases); !errors.Is(err, ErrGone) {
		t.Errorf("got %v", err)
	}
}

// TestUnprivileged makes sure that the other tests also run without root's powers.
func TestUnprivileged(t *testing.T) {
	if os.Geteuid() != 0 {
		const setNotDumpable = "import ctypes; ctypes.CDLL(None).prctl(4, 0, 0, 0, 0)"
		if _, err := Read(t.Context(), startCode(t, setNotDumpable), Query{}); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("got %v, want a refusal", err)
		}
		return
	}
	const nobody = 65534
	dir := t.TempDir()
	check(os.Chmod(filepath.Dir(dir), 0o755))
	check(os.Chown(dir, nobody, nobody))
	check(os.WriteFile(dir+"/test", must(os.ReadFile(must(os.Executable()))), 0o755))
	// The search passes over an interpreter in root's home.
	path := slices.Concat([]string{filepath.Dir(python3())}, filepath.SplitList(os.Getenv("PATH")))
	cmd := exec.Command(dir+"/test", "-test.skip=EveryVersion")
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "TMPDIR=" + dir, "PATH=" + strings.Join(path, ":")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func BenchmarkRead(b *testing.B) {
	pid := startCode(b, "import asyncio, json, logging, unittest")
	for b.Loop() {
		must(Read(b.Context(), pid, Query{Modules: []string{"json"}, Variables: []string{"HOME"}}))
	}
}

func TestAllModulesOfAProcessThatKeepsImporting(t *testing.T) {
	pid := startCode(t, `import threading, time
for i in range(14000):
    module = sys.modules[f"m{i}"] = type(sys)("m")
    module.__file__ = f"/m{i}.py"
def churn():
    for i in range(10**6):
        sys.modules[f"late{i}"] = sys
        time.sleep(0.2)
threading.Thread(target=churn, daemon=True).start()`, "-OO")
	got := must(Read(t.Context(), pid, Query{AllModules: true}))
	if len(got.Modules) < 14000 || got.Modules["m13999"].File != "/m13999.py" || got.Optimize != 2 {
		t.Errorf("%d modules, at level %d", len(got.Modules), got.Optimize)
	}
}
