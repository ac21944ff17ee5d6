//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"selfcheck/internal/files"
)

// scriptCommands are described in testdata/README.md.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"want": step(2, (*world).want), "redacted": step(0, (*world).redacted),
	"venv": step(1, (*world).venv), "install": step(4, (*world).install), "repo": step(1, (*world).repo),
	"put": step(1, (*world).put), "fill": step(1, (*world).fill), "capture": step(2, (*world).capture),
	"start": step(2, (*world).start), "serve": step(2, (*world).serve), "tell": step(2, (*world).tell), "end": step(1, (*world).end),
	"await": step(1, (*world).await), "tick": step(0, func(*world, []string) { time.Sleep(60 * time.Millisecond) }),
	"as-nobody": step(0, (*world).asNobody), "as-self": step(0, func(w *world, _ []string) { w.user = nil }),
}

type worldKey struct{}

// A world is the files and processes of one script.
type world struct {
	*testscript.TestScript
	root      string
	processes map[string]*child
	user      *syscall.Credential
}

type child struct {
	*exec.Cmd
	in  io.Writer
	out *bufio.Reader
}

func step(minArgs int, do func(*world, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < minArgs {
			ts.Fatalf("see testdata/README.md for this command's use")
		}
		w := ts.Value(worldKey{}).(*world)
		w.TestScript = ts
		do(w, args)
	}
}

// command runs with the script's directory, environment and PATH.
func (w *world) command(args ...string) *exec.Cmd {
	// testscript shows its environment only to a child, and would log that child's output.
	listing := filepath.Join(stage, filepath.Base(w.root)+".env")
	w.Check(w.Exec("/bin/sh", "-c", `exec /usr/bin/env -0 >"$0"`, listing))
	cmd := exec.Command("/usr/bin/env", args...)
	cmd.Dir, cmd.Env = w.MkAbs("."), strings.Split(strings.TrimSuffix(w.ReadFile(listing), "\x00"), "\x00")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: w.user, Setpgid: true}
	return cmd
}

func (w *world) output(args ...string) string {
	var stderr bytes.Buffer
	cmd := w.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%s", args, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func (w *world) venv(args []string) {
	w.output(append(args[1:], w.Getenv("PYTHON"))[0], "-B", "-m", "venv", "--without-pip", args[0])
	w.Setenv("SITE", files.Host().Glob(w.MkAbs(args[0]), "lib/*/site-packages")[0])
}

func (w *world) install(args []string) {
	w.output(append([]string{w.Getenv("PYTHON"), "-I", "-B", filepath.Join(stage, "install.py")}, args...)...)
}

func (w *world) repo(args []string) {
	git := func(rest ...string) string {
		return w.output(append([]string{"git", "-C", args[0], "-c", "maintenance.auto=false"}, rest...)...)
	}
	if !files.Host().Exists(w.MkAbs(args[0] + "/.git")) {
		git("init", "-q", "-b", "main")
	}
	git("add", "-A")
	git("commit", "-q", "--allow-empty", "-m", time.Now().String())
	w.Setenv("HEAD", git("rev-parse", "--short=7", "HEAD"))
}

// put writes from a child. A file that this process had open for writing
// could not be run while another script's fork still held the descriptor.
func (w *world) put(args []string) {
	path, mode := w.MkAbs(args[0]), "644"
	if len(args) > 1 && strings.HasPrefix(args[1], "#!") {
		mode = "755"
	}
	w.output(append([]string{"/bin/sh", "-c", `mkdir -p "${0%/*}" && for line; do printf '%s\n' "$line"; done >"$0" && chmod ` + mode + ` "$0"`, path}, args[1:]...)...)
}

func (w *world) fill(names []string) {
	for _, name := range names {
		text := regexp.MustCompile(`@\{\w+\}`).ReplaceAllStringFunc(w.ReadFile(name), func(found string) string {
			return w.Getenv(found[2 : len(found)-1])
		})
		w.put([]string{name, strings.TrimSuffix(text, "\n")})
	}
}

func (w *world) capture(args []string) { w.Setenv(args[0], w.output(args[1:]...)) }

func (w *world) start(args []string) {
	cmd := w.command(args[1:]...)
	in, err := cmd.StdinPipe()
	w.Check(err)
	out, err := cmd.StdoutPipe()
	w.Check(err)
	w.Check(cmd.Start())
	w.processes[args[0]] = &child{cmd, in, bufio.NewReader(out)}
	w.Setenv(args[0], strconv.Itoa(cmd.Process.Pid))
	// It starts as env, which finds the program.
	for range 500 {
		if !isStillEnv(cmd.Process.Pid) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func isStillEnv(pid int) bool {
	if runtime.GOOS == "linux" {
		return files.Host().Same(fmt.Sprintf("/proc/%d/exe", pid), "/usr/bin/env")
	}
	program, _ := exec.Command("ps", "-o", "comm=", "-p", strconv.Itoa(pid)).Output()
	return string(program) == "/usr/bin/env\n"
}

func (w *world) serve(args []string) {
	w.start(append([]string{args[0], args[1], "-B", filepath.Join(stage, "server.py")}, args[2:]...))
	w.tell([]string{args[0], "pass"})
}

func (w *world) tell(args []string) {
	server, mode := w.processes[args[0]], "exec"
	if len(args) > 2 {
		mode = "eval"
	}
	fmt.Fprintln(server.in, mode, args[1])
	answer, err := server.out.ReadString('\n')
	if err != nil {
		w.Fatalf("%s ended on: %s", args[0], args[1])
	}
	if len(args) > 2 {
		w.Setenv(args[2], strings.TrimSpace(answer))
	}
}

// end has this name because testscript keeps the word stop for ending the script.
func (w *world) end(args []string) {
	process := w.processes[args[0]]
	_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
	_ = process.Wait()
	delete(w.processes, args[0])
}

func (w *world) stopAll() {
	for name := range w.processes {
		w.end([]string{name})
	}
}

func (w *world) asNobody([]string) {
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	w.user = &syscall.Credential{Uid: nobody, Gid: nobody}
	w.Check(os.Chmod(filepath.Dir(w.root), 0o755))
	w.Check(filepath.WalkDir(w.root, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
}

func (w *world) await(args []string) {
	for deadline := time.Now().Add(time.Minute); !files.Host().Exists(w.MkAbs(args[0])); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("%s did not appear", args[0])
		}
	}
}
