//go:build platforms && linux

package platforms

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// vmLimit ends a guest that hangs. A healthy one needs a small part of it.
const vmLimit = 10 * time.Minute

// vmMachines are the emulator and the kernel's console for each architecture.
var vmMachines = map[string]struct{ qemu, console string }{
	"amd64": {"qemu-system-x86_64 -machine pc", "ttyS0"},
	"arm64": {"qemu-system-aarch64 -machine virt -cpu cortex-a72", "ttyAMA0"},
}

// A vmGuest is a running machine, in which testdata/vm/common/opt/test/agent.py takes commands.
type vmGuest struct {
	in  io.Writer
	out *bufio.Reader
}

type vmOutcome struct {
	Code   int
	Output string
}

// vmInitramfs adds the test's files and a new build of selfcheck to the root that the recipe made.
func vmInitramfs(t *testing.T, arch, system string) string {
	const script = `
		mkdir "$work/root"
		cp -R testdata/vm/common/. "testdata/vm/$GOARCH/." "$work/root"
		cp testdata/tools/install.py "$work/root/opt/test"
		go build -buildvcs=false -o "$work/root/opt/test/selfcheck" ./cmd/selfcheck
		chmod -R u=rwX,go=rX "$work/root"
		cd "$work/root"
		find . | cpio --quiet -o -H newc -R 0:0 | cat "$system/root.cpio" - >../initramfs`
	work := t.TempDir()
	build := exec.Command("sh", "-ec", script)
	build.Dir, build.Env = "..", append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+arch, "work="+work, "system="+system)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(work, "initramfs")
}

// vmBoot starts a guest that has one CPU, no disk and no network, and ends with the test.
func vmBoot(t *testing.T, arch string) *vmGuest {
	system := filepath.Join(os.Getenv("SELFCHECK_TOOLS"), "vm-"+arch)
	if _, err := os.Stat(filepath.Join(system, "kernel")); err != nil {
		t.Fatalf("run these tests with make test-platforms: %v", err)
	}
	machine := vmMachines[arch]
	args := append(strings.Fields(machine.qemu+" -accel tcg -smp 1 -m 1024 -nic none -nodefaults -display none -serial stdio -no-reboot"),
		"-kernel", filepath.Join(system, "kernel"), "-initrd", vmInitramfs(t, arch, system),
		"-append", "console="+machine.console+" loglevel=1 panic=-1 no_timer_check mitigations=off cryptomgr.notests sysctl.kernel.yama.ptrace_scope=1")

	ctx, cancel := context.WithTimeout(t.Context(), vmLimit)
	qemu := exec.CommandContext(ctx, args[0], args[1:]...)
	qemu.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWPID, Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() != 0 {
		qemu.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		qemu.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
	}
	in, err := qemu.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := qemu.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	qemu.Stderr = qemu.Stdout
	if err := qemu.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = qemu.Wait() // it was killed
	})
	g := &vmGuest{in, bufio.NewReader(out)}
	g.answer(t)
	return g
}

// answer reads up to the agent's next line. Any other line is the console's.
func (g *vmGuest) answer(t *testing.T) (outcome vmOutcome) {
	t.Helper()
	for {
		line, err := g.out.ReadString('\n')
		if err != nil {
			t.Fatalf("the guest ended, or ran out of time: %v %s", err, line)
		}
		if text, isAnswer := strings.CutPrefix(line, "@@"); isAnswer {
			if err := json.Unmarshal([]byte(text), &outcome); err != nil {
				t.Fatalf("%v: %s", err, line)
			}
			return outcome
		}
		if line = strings.TrimSpace(line); line != "" {
			t.Log("console:", line)
		}
	}
}

func (g *vmGuest) try(t *testing.T, script string) vmOutcome {
	t.Helper()
	const prelude = "mkdir -p ~/quokkabank; cd ~/quokkabank; await() { until [ -s $1 ]; do sleep 0.2; done; }\n"
	if err := json.NewEncoder(g.in).Encode(prelude + script); err != nil {
		t.Fatal(err)
	}
	return g.answer(t)
}

// run returns the output of a script that must succeed.
func (g *vmGuest) run(t *testing.T, script string) string {
	t.Helper()
	outcome := g.try(t, script)
	if outcome.Code != 0 {
		t.Fatalf("%s\nexit code %d: %s", script, outcome.Code, outcome.Output)
	}
	return outcome.Output
}

// want runs a selfcheck command and returns its hints, one on each line. The outcome is
// written as in testdata/README.md, and each pattern must match the JSON pack.
func (g *vmGuest) want(t *testing.T, outcome, command string, patterns ...string) string {
	t.Helper()
	var text string
	for range 10 {
		// A version call has 2 s whatever --timeout says, and a busy host can starve the guest for longer.
		if text = g.try(t, command+" --json --timeout 5m").Output; !strings.Contains(text, "did not end in time") {
			break
		}
	}
	var pack struct {
		Verdict   string
		Anomalies []struct{ Code, Hint string }
		Unchecked []struct{ Hint string }
	}
	if err := json.Unmarshal([]byte(text), &pack); err != nil {
		t.Errorf("%s: %v\n%s", command, err, text)
		return ""
	}
	var codes, hints []string
	for _, anomaly := range pack.Anomalies {
		codes, hints = append(codes, anomaly.Code), append(hints, anomaly.Hint)
	}
	for _, unchecked := range pack.Unchecked {
		hints = append(hints, unchecked.Hint)
	}
	got := pack.Verdict
	if len(codes) > 0 {
		got = strings.Replace(got, "pass", "warn", 1) + ":" + strings.Join(codes, ",")
	}
	text = strings.Join(strings.Fields(text), " ")
	t.Logf("%s: %s", command, got)
	if got != outcome {
		t.Errorf("want %s: %s", outcome, text)
	}
	if strings.Contains(text, "mwhitlock") {
		t.Errorf("the pack names the user: %s", text)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("no match for %s: %s", pattern, text)
		}
	}
	return strings.Join(hints, "\n")
}
