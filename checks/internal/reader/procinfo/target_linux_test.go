package procinfo

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const nobody = 65534

// TestMain lets the test binary stand in for programs that a shell cannot imitate.
func TestMain(m *testing.M) {
	role := os.Getenv("TARGET_ROLE")
	if role == "" {
		os.Exit(m.Run())
	}
	_ = unix.Prctl(unix.PR_SET_PTRACER, unix.PR_SET_PTRACER_ANY, 0, 0, 0) // fails where there is no Yama
	switch role {
	case "private":
		check(unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
	case "wipe", "spill":
		retitle(role == "spill")
	case "map":
		file := must(os.Open(os.Args[1]))
		must(unix.Mmap(int(file.Fd()), 0, int(must(file.Stat()).Size()), unix.PROT_READ|unix.PROT_EXEC, unix.MAP_PRIVATE))
	}
	fmt.Println("ready")
	must(io.Copy(io.Discard, os.Stdin))
}

// retitle overwrites the arguments and the environment, as setproctitle does.
func retitle(spill bool) {
	s := must(readStat(os.Getpid()))
	area := make([]byte, int(s.argEnd-s.argStart)+len(must(os.ReadFile("/proc/self/environ"))))
	title := "worker"
	if spill {
		title = strings.Repeat("a=b ", len(area))
	}
	copy(area[:len(area)-1], title)
	must(must(os.OpenFile("/proc/self/mem", os.O_WRONLY, 0)).WriteAt(area, int64(s.argStart)))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// target is a process that has printed a line, and ends when its input does.
type target struct {
	*exec.Cmd
	input  io.WriteCloser
	output *bufio.Reader
	line   string
}

func command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = tempDir(t)
	cmd.Env = []string{"HOME=" + cmd.Dir}
	return cmd
}

func shell(t *testing.T, script string) *exec.Cmd { return command(t, "/bin/sh", "-c", script) }

func helper(t *testing.T, role string, args ...string) *exec.Cmd {
	cmd := command(t, must(os.Executable()), args...)
	cmd.Env = append(cmd.Env, "TARGET_ROLE="+role)
	return cmd
}

const waitScript = "echo ready; read line"

func start(t *testing.T, cmd *exec.Cmd) *target {
	t.Helper()
	running := &target{Cmd: cmd, input: must(cmd.StdinPipe()), output: bufio.NewReader(must(cmd.StdoutPipe()))}
	check(cmd.Start())
	t.Cleanup(running.stop)
	running.await()
	return running
}

func (r *target) await()       { r.line = strings.TrimSpace(must(r.output.ReadString('\n'))) }
func (r *target) printed() int { return must(strconv.Atoi(r.line)) }
func (r *target) pid() int     { return r.Process.Pid }
func (r *target) read() *Process {
	return must(Read(r.pid(), time.Now))
}

func (r *target) stop() {
	_ = r.input.Close()
	_ = r.Wait() // the shell reports the end of its input as a failure
}

func tempDir(t *testing.T) string { return must(filepath.EvalSymlinks(t.TempDir())) }

// install puts a new file at path, as a package manager does.
func install(path string, content []byte) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path+".new", content, 0o755))
	check(os.Rename(path+".new", path))
}

// TestUnprivileged makes sure that the other tests also run without root's
// powers, which change how a deleted library is read.
func TestUnprivileged(t *testing.T) {
	if os.Geteuid() != 0 {
		p := start(t, helper(t, "private")).read()
		_, imagesErr := p.Images()
		for _, err := range []error{p.ExeErr, p.CwdErr, p.EnvErr, imagesErr} {
			if !os.IsPermission(err) {
				t.Errorf("got %v, want a refusal", err)
			}
		}
		if p.Env != nil || p.Foreign || p.LaunchName() != "" || len(p.Args) != 1 || p.Unchanged() != nil {
			t.Errorf("got %+v", p)
		}
		return
	}
	dir := tempDir(t)
	check(os.Chmod(filepath.Dir(dir), 0o755))
	check(os.Chown(dir, nobody, nobody))
	install(dir+"/test", must(os.ReadFile(must(os.Executable()))))
	cmd := exec.Command(dir + "/test")
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "TMPDIR=" + dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
