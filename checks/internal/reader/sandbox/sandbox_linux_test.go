package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"selfcheck/internal/host"
)

// attempts are what the test binary tries on a target when it is started as a child.
var attempts = map[string]func(target string) error{
	"write":    func(file string) error { return os.WriteFile(file, []byte("x"), 0o644) },
	"create":   func(file string) error { return os.WriteFile(file+".new", nil, 0o644) },
	"truncate": func(file string) error { return os.Truncate(file, 0) },
	"mkdir":    func(file string) error { return os.Mkdir(file+".d", 0o755) },
	"remove":   os.Remove,
	"rename":   func(file string) error { return os.Rename(file, file+".old") },
	"link":     func(file string) error { return os.Link(file, file+".hard") },
	"symlink":  func(file string) error { return os.Symlink(file, file+".soft") },
	"chmod":    func(file string) error { return os.Chmod(file, 0o600) },
	"chown":    func(file string) error { return os.Chown(file, os.Getuid(), os.Getgid()) },
	"touch":    func(file string) error { return os.Chtimes(file, time.Unix(1, 0), time.Unix(1, 0)) },
	"signal": func(pid string) error {
		id, err := strconv.Atoi(pid)
		if err != nil || id <= 1 {
			return fs.ErrInvalid
		}
		return syscall.Kill(id, syscall.SIGCONT)
	},
	"tcp":          func(address string) error { return dial("tcp", address) },
	"unix":         func(address string) error { return dial("unix", address) },
	"pair-sendto":  throughPair(unix.SOCK_DGRAM, func(fd int, to unix.Sockaddr) error { return unix.Sendto(fd, []byte("x"), 0, to) }),
	"pair-sendmsg": throughPair(unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, func(fd int, to unix.Sockaddr) error { return unix.Sendmsg(fd, []byte("x"), nil, to, 0) }),
	"pair-connect": throughPair(unix.SOCK_DGRAM, unix.Connect),
	// The kernel makes a datagram socket of a raw one.
	"pair-raw": throughPair(unix.SOCK_RAW, func(fd int, to unix.Sockaddr) error { return unix.Sendto(fd, []byte("x"), 0, to) }),
}

func throughPair(kind int, reach func(fd int, to unix.Sockaddr) error) func(string) error {
	return func(address string) error {
		pair, err := unix.Socketpair(unix.AF_UNIX, kind, 0)
		if err != nil {
			return err
		}
		return reach(pair[0], &unix.SockaddrUnix{Name: address})
	}
}

func dial(network, address string) error {
	_, err := net.Dial(network, address)
	return err
}

func TestMain(m *testing.M) {
	if group, err := strconv.Atoi(os.Getenv("JOIN_GROUP")); err == nil {
		if syscall.Setpgid(0, group) == nil {
			fmt.Print("left its group")
			time.Sleep(10 * time.Minute)
		}
		return
	}
	attempt := attempts[os.Getenv("ATTEMPT")]
	if attempt == nil {
		os.Exit(m.Run())
	}
	switch err := attempt(os.Getenv("TARGET")); {
	case err == nil:
		fmt.Print("done")
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EXDEV):
		fmt.Print("denied")
	default:
		fmt.Print(err)
	}
}

func newRunner() *Runner { return New(host.New(nil, "/")) }

func shell(script string) Command {
	return Command{Path: "/bin/sh", Args: []string{"-c", script}, Env: host.Env{"PATH": "/usr/bin:/bin"}}
}

// targetOf makes something of the test's own for an attempt to aim at.
func targetOf(t *testing.T, attempt string) string {
	file := filepath.Join(t.TempDir(), "f")
	switch attempt {
	case "signal":
		sleeper := exec.Command("sleep", "600")
		if err := sleeper.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = sleeper.Process.Kill(), sleeper.Wait() })
		return strconv.Itoa(sleeper.Process.Pid)
	case "pair-sendto", "pair-sendmsg", "pair-connect", "pair-raw":
		listener, err := net.ListenPacket("unixgram", file)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })
		return file
	case "tcp", "unix":
		listener, err := net.Listen(attempt, map[string]string{"tcp": "127.0.0.1:0", "unix": file}[attempt])
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })
		return listener.Addr().String()
	}
	if err := os.WriteFile(file, []byte("kept"), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestConfinement(t *testing.T) {
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION); errno != 0 {
		runner := newRunner()
		if _, err := runner.Run(t.Context(), shell("true")); err != nil || runner.Children() != "unconfined" {
			t.Fatalf("without Landlock, children are %s (%v)", runner.Children(), err)
		}
		t.Skipf("this kernel has no Landlock (%v), so only its being reported was checked", errno)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for attempt := range attempts {
		t.Run(attempt, func(t *testing.T) {
			child := Command{Path: self, Env: host.Env{"ATTEMPT": attempt, "TARGET": targetOf(t, attempt)}}
			try := func(runner *Runner, want, children string) {
				if out, err := runner.Run(t.Context(), child); err != nil || string(out.Stdout) != want || runner.Children() != children {
					t.Errorf("%s: got %q, %v; want %s: %s", runner.Children(), out.Stdout, err, children, want)
				}
			}
			try(newRunner(), "denied", "confined")
			// The same attempt succeeding shows that it was confinement that stopped it.
			try(Unconfined(host.New(nil, "/")), "done", "unconfined")
		})
	}
}

func TestConnectedPairsWorkAndReachOnlyEachOther(t *testing.T) {
	const code = `
import asyncio, socket, sys
asyncio.run(asyncio.sleep(0))
for kind in socket.SOCK_STREAM, socket.SOCK_SEQPACKET:
    a, b = socket.socketpair(type=kind)
    try:
        a.sendto(b"x", sys.argv[1])
    except OSError:
        a.send(b"x")
    print(b.recv(1, socket.MSG_DONTWAIT).decode(), end="")
`
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Fatal(err)
	}
	out, err := newRunner().Run(t.Context(), Command{Path: string(python), Args: []string{"-B", "-c", code, targetOf(t, "pair-sendto")}})
	if err != nil || string(out.Stdout) != "xx" {
		t.Errorf("got %q, %s, %v", out.Stdout, out.Stderr, err)
	}
}

func TestParentStaysFree(t *testing.T) {
	for range 20 {
		if _, err := newRunner().Run(t.Context(), shell("true")); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(t.TempDir(), "f"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestChildGetsOnlyWhatItIsGiven(t *testing.T) {
	t.Setenv("INHERITED", "yes")
	c := shell(`cat; echo "$INHERITED$(pwd -P)"; echo oops >&2; echo quiet >/dev/null && exit 7`)
	c.Stdin, c.Dir = "in ", "/"
	out, err := newRunner().Run(t.Context(), c)
	if err != nil || string(out.Stdout) != "in /\n" || string(out.Stderr) != "oops\n" || out.ExitCode != 7 {
		t.Errorf("got %q, %q, %d, %v", out.Stdout, out.Stderr, out.ExitCode, err)
	}
}

func TestMissingProgram(t *testing.T) {
	runner := newRunner()
	if _, err := runner.Run(t.Context(), Command{Path: filepath.Join(t.TempDir(), "gone")}); !errors.Is(err, fs.ErrNotExist) || runner.Children() != "none" {
		t.Errorf("got %v, children %s", err, runner.Children())
	}
}

func TestDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if out, err := newRunner().Run(ctx, shell("trap '' TERM; sleep 600")); !errors.Is(err, context.DeadlineExceeded) || out.ExitCode != -1 {
		t.Errorf("got exit %d, %v", out.ExitCode, err)
	}
}

func TestNothingStartsAfterTheDeadline(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	runner := newRunner()
	for range 100 { // a select may choose either way
		if _, err := runner.Run(ctx, shell("true")); !errors.Is(err, context.Canceled) || runner.Children() != "none" {
			t.Fatalf("got %v, children %s", err, runner.Children())
		}
	}
}

func TestChildThatLeavesItsGroupEndsWithItsContext(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// Output over the limit ends the context, and comes only once the child has left.
	c := Command{Path: self, Env: host.Env{"JOIN_GROUP": strconv.Itoa(syscall.Getpgrp())}, StdoutLimit: len("left")}
	out, err := newRunner().Run(t.Context(), c)
	if !errors.Is(err, ErrTooMuchOutput) || string(out.Stdout) != "left" || out.Signal != int(syscall.SIGKILL) {
		t.Errorf("got %q, signal %d, %v", out.Stdout, out.Signal, err)
	}
}

func TestOutputIsCapped(t *testing.T) {
	if out, err := newRunner().Run(t.Context(), shell("yes")); !errors.Is(err, ErrTooMuchOutput) || len(out.Stdout) != maxOutput {
		t.Errorf("endless stdout: kept %d bytes, %v", len(out.Stdout), err)
	}
	out, err := newRunner().Run(t.Context(), shell("head -c 3000000 /dev/zero >&2; echo fine"))
	if err != nil || len(out.Stderr) != maxOutput || string(out.Stdout) != "fine\n" {
		t.Errorf("noisy stderr: kept %d bytes and %q, %v", len(out.Stderr), out.Stdout, err)
	}
}

func TestInputLargerThanAPipe(t *testing.T) {
	for script, want := range map[string]int{"cat": maxOutput, "true": 0, "exec 3<&0; sleep 600 <&3 &": 0} {
		c := shell(script)
		c.Stdin = strings.Repeat("x", maxOutput)
		if out, err := newRunner().Run(t.Context(), c); err != nil || len(out.Stdout) != want {
			t.Errorf("%s: got %d bytes, %v", script, len(out.Stdout), err)
		}
	}
}

func TestGroupIsKilledAfterwards(t *testing.T) {
	for _, runner := range []*Runner{newRunner(), Unconfined(host.New(nil, "/"))} {
		out, err := runner.Run(t.Context(), shell("sleep 600 & echo $!"))
		pid, _ := strconv.Atoi(strings.TrimSpace(string(out.Stdout)))
		if err != nil || pid == 0 {
			t.Fatalf("got %q, %v", out.Stdout, err)
		}
		for tries := 0; ; tries++ {
			if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); err != nil || strings.Contains(string(stat), ") Z ") {
				break
			}
			if tries == 3000 {
				t.Fatalf("the grandchild %d still runs", pid)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

// The reader is held up until after its deadline, as on a busy machine, while a
// stray writer keeps the pipe open.
func TestSlowReaderLosesNothing(t *testing.T) {
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	stray, err := syscall.Dup(int(in.Fd()))
	if err != nil {
		t.Fatal(err)
	}
	defer syscall.Close(stray)
	fmt.Fprint(in, "the answer")
	s := &stream{limit: maxOutput, in: in, out: out, drained: make(chan struct{})}
	time.AfterFunc(3*patience, func() { close(s.drained) })
	if got := string(s.finish()); got != "the answer" {
		t.Errorf("got %q", got)
	}
}

func TestUnderRootChildrenRunAsTheUser(t *testing.T) {
	sudo := New(host.New([]string{"SUDO_UID=65534", "SUDO_GID=65534"}, "/"))
	for uid, runner := range map[int]*Runner{65534: sudo, 65533: sudo.As(host.Lookup(65533))} {
		if os.Geteuid() != 0 {
			uid = os.Geteuid() // nobody else can change users, so the variables must be ignored
		}
		if out, err := runner.Run(t.Context(), shell("id -u")); err != nil || string(out.Stdout) != fmt.Sprintln(uid) {
			t.Errorf("ran as %q, want %d (%v)", out.Stdout, uid, err)
		}
	}
}
