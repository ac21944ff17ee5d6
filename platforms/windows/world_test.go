//go:build platforms && windows

// Package windows holds selfcheck.exe against real CPython, pip and Node. ../wine_test.go runs it under Wine.
package windows

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A world is a home directory, and the environment of the programs that are run in it.
type world struct {
	*testing.T
	home, dir string
	env       []string
}

func tool(parts ...string) string {
	path, _ := filepath.Abs(filepath.Join(os.Getenv("SELFCHECK_TOOLS"), filepath.Join(parts...))) // this adds the drive
	return path
}

func newWorld(t *testing.T) world {
	home := filepath.Join(t.TempDir(), "Jo Marsh")
	w := world{T: t, home: home, dir: filepath.Join(home, "hushed")}
	w.env = []string{
		"USERPROFILE=" + home, "APPDATA=" + home + `\AppData\Roaming`, "LOCALAPPDATA=" + home + `\AppData\Local`, "TEMP=" + os.TempDir(),
		`ComSpec=C:\windows\system32\cmd.exe`, "PIP_NO_INDEX=1", "PIP_DISABLE_PIP_VERSION_CHECK=1", "PIP_NO_CACHE_DIR=1",
		"npm_config_offline=true", "npm_config_audit=false", "npm_config_update_notifier=false",
	}
	w.write("README", "")
	return w.onPath()
}

func (w world) with(variables ...string) world {
	w.env = slices.Concat(w.env, variables)
	return w
}

// onPath ends PATH with a semicolon, as Windows does.
func (w world) onPath(dirs ...string) world {
	return w.with("Path=" + strings.Join(append(dirs, `C:\windows\system32`), ";") + ";")
}

func (w world) step(name string, run func(world)) {
	w.Run(name, func(t *testing.T) {
		w.T = t
		run(w)
	})
}

func (w world) path(name string) string { return filepath.Join(w.dir, name) }

func (w world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// write dates a file an hour back, so that it is older than any process.
func (w world) write(name, text string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o755))
	w.must(os.Chtimes(w.path(name), time.Time{}, time.Now().Add(-time.Hour)))
}

// edit changes a file well after any process that is running has started.
func (w world) edit(name, text string) {
	w.Helper()
	time.Sleep(2 * time.Second)
	w.must(os.WriteFile(w.path(name), []byte(text), 0o755))
}

func (w world) copy(from, name string) {
	w.Helper()
	data, err := os.ReadFile(from)
	w.must(err)
	w.write(name, string(data))
}

func (w world) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = w.dir, w.env, strings.NewReader("") // under Wine, Python needs pipes
	return cmd
}

func (w world) run(program string, args ...string) string {
	w.Helper()
	out, err := w.command(program, args...).CombinedOutput()
	if err != nil {
		w.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// serve starts a program that prints a line when it is ready, and ends with its input. It returns the PID and that line.
func (w world) serve(program string, args ...string) (pid, line string) {
	w.Helper()
	cmd := w.command(program, args...)
	cmd.Stdin, cmd.Stderr = nil, &bytes.Buffer{}
	in, err := cmd.StdinPipe()
	w.must(err)
	out, err := cmd.StdoutPipe()
	w.must(err)
	w.must(cmd.Start())
	w.Cleanup(func() {
		in.Close()
		_ = cmd.Wait()
	})
	line, err = bufio.NewReader(out).ReadString('\n')
	w.must(err)
	return strconv.Itoa(cmd.Process.Pid), strings.TrimSpace(line)
}

const (
	pass    = 0
	fail    = 1
	unknown = 3
)

// A pack is what selfcheck printed.
type pack struct {
	*testing.T
	text string
}

func (w world) check(want int, args ...string) pack {
	w.Helper()
	cmd := w.command(os.Getenv("SELFCHECK_EXE"), append(args, "--timeout", "60s")...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != want {
		w.Errorf("selfcheck %q: %v, want exit code %d\n%s", args, err, want, out)
	}
	w.Logf("selfcheck %q\n%s", args, out)
	return pack{w.T, string(out)}.lacks("marsh", "hushed")
}

func (p pack) has(texts ...string) pack {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(p.text, text) {
			p.Errorf("the pack lacks %q", text)
		}
	}
	return p
}

func (p pack) lacks(texts ...string) pack {
	p.Helper()
	for _, text := range texts {
		if strings.Contains(strings.ToLower(p.text), strings.ToLower(text)) {
			p.Errorf("the pack has %q", text)
		}
	}
	return p
}

// mcp checks an entry with this command line.
func (w world) mcp(want int, line ...string) pack {
	w.Helper()
	quoted := make([]string, len(line))
	for i, word := range line {
		quoted[i] = strconv.Quote(word)
	}
	w.write("servers.json", `{"mcpServers": {"acme": {"command": `+quoted[0]+`, "args": [`+strings.Join(quoted[1:], ", ")+`]}}}`)
	return w.check(want, "mcp", "acme", "--config", "servers.json")
}
