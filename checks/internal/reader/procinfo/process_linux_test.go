package procinfo

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"math"
	"net"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

func TestRead(t *testing.T) {
	cmd := command(t, "/bin/sh", "-c", waitScript, "", "two words")
	cmd.Env = append(cmd.Env, "PYTHONPATH=/a:/b", "EMPTY=")
	running := start(t, cmd)
	p := running.read()
	if p.PID != running.pid() || p.PPID != os.Getpid() || p.UID != os.Getuid() || p.Name != "sh" || p.Forked || p.Foreign {
		t.Errorf("identity: %+v", p)
	}
	if p.Exe != files.Host().Real("/bin/sh") || p.Cwd != cmd.Dir || !slices.Equal(p.Args, cmd.Args) || !maps.Equal(p.Env, host.ParseEnv(cmd.Env)) {
		t.Errorf("details: %+v", p)
	}
	if err := errors.Join(p.ExeErr, p.CwdErr, p.EnvErr, p.Unchanged()); err != nil {
		t.Error(err)
	}
	parent := must(p.Parent())
	if parent.PID != os.Getpid() || parent.Env != nil || parent.Args != nil || parent.Exe != "" {
		t.Errorf("parent: %+v", parent)
	}
	if lineage, whole := p.Lineage(); len(lineage) != 1 || !whole {
		t.Errorf("lineage: %+v, %v", lineage, whole)
	}
}

func TestStartIsTheClockLessTheAge(t *testing.T) {
	uptime := func() time.Duration {
		var now unix.Timespec
		check(unix.ClockGettime(unix.CLOCK_BOOTTIME, &now))
		return time.Duration(now.Nano())
	}
	clock, before := time.Unix(1e9, 0), uptime()
	p := must(Identify(start(t, shell(t, waitScript)).pid(), func() time.Time { return clock }))
	if age, limit := clock.Sub(p.Start), uptime()-before+tick; age < 0 || age > limit {
		t.Errorf("age %v is not within 0 to %v", age, limit)
	}
}

func TestEmptyEnvironment(t *testing.T) {
	cmd := shell(t, waitScript)
	cmd.Env = []string{}
	if p := start(t, cmd).read(); p.EnvErr != nil || p.Env == nil || len(p.Env) != 0 {
		t.Errorf("got %v, %v", p.Env, p.EnvErr)
	}
}

func TestReadRightAfterStart(t *testing.T) {
	for range 50 {
		cmd := shell(t, "read line")
		running := &target{Cmd: cmd, input: must(cmd.StdinPipe())}
		check(cmd.Start())
		p, err := Read(running.pid(), time.Now)
		running.stop()
		if err != nil || p.Env["HOME"] != cmd.Dir {
			t.Fatalf("got %+v, %v", p, err)
		}
	}
}

func TestRetitled(t *testing.T) {
	for _, role := range []string{"wipe", "spill"} {
		running := start(t, helper(t, role))
		p := running.read()
		if !errors.Is(p.EnvErr, ErrWiped) || p.Env != nil {
			t.Errorf("%s: got %v, %v", role, p.Env, p.EnvErr)
		}
		if got := p.LaunchName(); got != running.Path {
			t.Errorf("%s: launched as %q", role, got)
		}
	}
}

func TestLaunchNameKeepsTheLink(t *testing.T) {
	cmd := helper(t, "wait")
	check(os.Symlink(cmd.Path, cmd.Dir+"/link"))
	cmd.Path = "./link"
	if got := start(t, cmd).read().LaunchName(); got != "./link" {
		t.Errorf("got %q", got)
	}
}

func TestDeletedCwd(t *testing.T) {
	running := start(t, shell(t, waitScript))
	check(os.Remove(running.Dir))
	if p := running.read(); p.Cwd != running.Dir || !errors.Is(p.CwdErr, fs.ErrNotExist) {
		t.Errorf("got %q, %v", p.Cwd, p.CwdErr)
	}
}

func TestThreadStandsForItsProcess(t *testing.T) {
	pid := start(t, helper(t, "wait")).pid()
	threads := files.Host().Names(procPath(pid, "task"))
	if len(threads) < 2 {
		t.Fatalf("only threads %v", threads)
	}
	for _, thread := range threads {
		if p := must(Read(must(strconv.Atoi(thread)), time.Now)); p.PID != pid || p.Forked {
			t.Errorf("thread %s: got %+v", thread, p)
		}
	}
}

func TestLifeCycle(t *testing.T) {
	running := start(t, shell(t, waitScript+"; exec /bin/sh -c '"+waitScript+"'"))
	p := running.read()
	expect := func(want error) {
		t.Helper()
		if err := p.Unchanged(); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	must(io.WriteString(running.input, "\n"))
	running.await()
	expect(ErrReplaced)
	check(running.input.Close())
	check(unix.Waitid(unix.P_PID, p.PID, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil))
	expect(ErrZombie)
	running.stop()
	expect(ErrGone)
	if _, err := p.Images(); !errors.Is(err, ErrGone) {
		t.Errorf("images: %v", err)
	}
}

func TestReusedPID(t *testing.T) {
	p := start(t, shell(t, waitScript)).read()
	p.birth = -1
	if _, err := p.Parent(); !errors.Is(err, ErrGone) || !errors.Is(p.Unchanged(), ErrGone) {
		t.Errorf("a younger process was accepted: %v", err)
	}
}

func TestImpossiblePIDs(t *testing.T) {
	for _, pid := range []int{0, -1, math.MaxInt32, math.MaxInt} {
		if _, err := Read(pid, time.Now); !errors.Is(err, ErrGone) {
			t.Errorf("%d: %v", pid, err)
		}
	}
}

// printPID names a subshell, in which $$ is still its parent.
const printPID = "read pid rest </proc/self/stat; echo $pid"

func TestMaster(t *testing.T) {
	running := start(t, shell(t, "( ("+printPID+"; read line); : ); :"))
	p := must(Identify(running.printed(), time.Now))
	if lineage, whole := p.Lineage(); !p.Forked || !whole || len(lineage) != 3 || lineage[2].PID != running.pid() {
		t.Errorf("%+v has the lineage %+v, %v", p, lineage, whole)
	}
}

func TestMasterThatHasMovedOn(t *testing.T) {
	running := start(t, shell(t, "exec 3<&0; (read line <&3) & exec /bin/sh -c \"echo $!; wait; read line\""))
	p := must(Identify(running.printed(), time.Now))
	if lineage, whole := p.Lineage(); whole || len(lineage) != 1 {
		t.Errorf("got %+v, %v", lineage, whole)
	}
}

func TestListeners(t *testing.T) {
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	port, socket := listener.Addr().(*net.TCPAddr).Port, must(listener.File())
	cmd := shell(t, waitScript)
	cmd.ExtraFiles = []*os.File{socket}
	holder, bystander := start(t, cmd), start(t, shell(t, waitScript))
	check(errors.Join(socket.Close(), listener.Close()))

	if got, err := listenersAmong([]int{holder.pid(), bystander.pid()}, port); !slices.Equal(got, []int{holder.pid()}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := listenersAmong([]int{bystander.pid()}, port); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("unseen holder: %v", err)
	}
	holder.stop()
	if _, err := Listeners(port); !errors.Is(err, ErrGone) {
		t.Errorf("closed port: %v", err)
	}
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		must(Read(os.Getpid(), time.Now))
	}
}
