package pycode

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/host"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func python3() string {
	return strings.TrimSpace(string(must(exec.Command("python3", "-I", "-c", "import sys; print(sys.executable)").Output())))
}

// process is an interpreter that runs what it is sent.
type process struct {
	t           *testing.T
	python, dir string
	pid         int
	started     time.Time
	input       io.Writer
	output      *bufio.Reader
}

// withJIT is an option that Python ignores. It has start turn the JIT on, where there is one.
const withJIT = "-Xtest_jit"

func start(t *testing.T, interpreter, dir string, flags ...string) *process {
	const serve = "import sys, json\nfor line in sys.stdin: answer = None; exec(json.loads(line)); print(json.dumps(answer), flush=True)"
	cmd := exec.Command(interpreter, append(flags, "-W", "ignore", "-c", serve)...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{"HOME=" + dir, "PYTHONPATH=" + dir}, os.Stderr
	if slices.Contains(flags, withJIT) {
		cmd.Env = append(cmd.Env, "PYTHON_JIT=1")
	}
	input, output := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	started := time.Now()
	check(cmd.Start())
	t.Cleanup(func() {
		_ = input.Close()
		_ = cmd.Wait()
	})
	return &process{t, interpreter, dir, cmd.Process.Pid, started, input, bufio.NewReader(output)}
}

// run returns the JSON of what the code leaves in answer.
func (p *process) run(code string) []byte {
	check(json.NewEncoder(p.input).Encode(code))
	line, err := p.output.ReadBytes('\n')
	if err != nil {
		p.t.Fatalf("the interpreter ended at: %s", code)
	}
	return line
}

func write(dir, module, text string) {
	check(os.WriteFile(filepath.Join(dir, module+".py"), []byte(text), 0o600))
}

func (p *process) loaded(module string) Loaded {
	return Loaded{Name: module, File: filepath.Join(p.dir, module+".py"), NotBefore: p.started}
}

func (p *process) compare(modules ...Loaded) map[string]Result {
	runner := sandbox.New(host.New([]string{"HOME=" + p.dir}, p.dir))
	defer runner.Close()
	results, err := Compare(p.t.Context(), runner, p.pid, python.Launch{Interpreter: p.python}, modules)
	if err != nil {
		p.t.Fatal(err)
	}
	return results
}
