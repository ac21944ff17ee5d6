//go:build linux

package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// world is a temporary home with a checkout in it, in which every command runs.
type world struct {
	root, checkout string
	binary, python string
	env            []string
	made           map[string]string
	running        *exec.Cmd
}

func newWorld(binary, python string) *world {
	root, err := os.MkdirTemp("", "selfcheck-bench-")
	must(err)
	binary, err = filepath.Abs(binary)
	must(err)
	w := &world{root: root, checkout: root + "/acme", binary: root + "/selfcheck", python: python, made: map[string]string{}}
	w.env = []string{"HOME=" + root, "PATH=" + root + "/bin:/usr/bin:/bin", "LANG=C.UTF-8", "PIP_DISABLE_PIP_VERSION_CHECK=1"}
	write(w.checkout+"/pyproject.toml", "[project]\nname = \"acme\"\nversion = \"1.0\"\n")
	write(w.checkout+"/src/acme/__init__.py", "__version__ = \"1.0\"\n")
	write(w.checkout+"/src/acme/core.py", "ANSWER = 1\n")
	w.commit(w.checkout)
	// Users run an installed copy, which the kernel maps in fewer faults than the linker's own output.
	w.output("install", binary, w.binary)
	return w
}

func (w *world) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = w.checkout, w.env
	return cmd
}

func (w *world) output(args ...string) string {
	out, err := w.command(args...).CombinedOutput()
	if err != nil {
		log.Fatalf("%q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// time runs a job, which must succeed. The peak is that of its largest process, children included.
func (w *world) time(j job) (took time.Duration, peak int64) {
	for _, args := range j {
		cmd := w.command(args...)
		start := time.Now()
		if err := cmd.Run(); err != nil {
			log.Fatalf("%q: %v\n%s", args, err, w.output(args...))
		}
		took += time.Since(start)
		peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10)
	}
	return took, peak
}

// once makes a fixture the first time that it is asked for.
func (w *world) once(name string, make func(path string)) string {
	if w.made[name] == "" {
		w.made[name] = filepath.Join(w.root, name)
		make(w.made[name])
		syscall.Sync() // so that no write-back runs beside the measurement
	}
	return w.made[name]
}

func (w *world) commit(dir string) {
	w.output("git", "-C", dir, "init", "-q")
	w.output("git", "-C", dir, "add", "-A")
	w.output("git", "-C", dir, "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", "commit", "-qm", "Start")
}

func (w *world) stop() {
	if w.running != nil {
		must(w.running.Process.Kill())
	}
}

func write(path, text string) {
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	must(os.WriteFile(path, []byte(text), 0o644))
}
