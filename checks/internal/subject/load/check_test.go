//go:build unix

package load

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/host"
	"selfcheck/redact"
	"selfcheck/report"
)

func outcome(findings []report.Anomaly) string {
	var words []string
	for _, anomaly := range findings {
		words = append(words, string(anomaly.Severity)+":"+anomaly.Code)
	}
	return strings.Join(words, ",")
}

// A server's launch is foreign, and names a module, an entry point or a script.
func TestServers(t *testing.T) {
	executable, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "lib/acme"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"lib/acme/__init__.py": "import os\nassert 'stand-in' in os.environ['ACME_TOKEN']\ndef main():\n    import nowhere\n",
		"lib/acme/__main__.py": "import nowhere\n",
		"guarded.py":           "import acme\nif __name__ == '__main__':\n    acme.main()\n",
		"needs_key.py":         "import os\nos.environ['OTHER_KEY']\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for target, want := range map[pyload.Target]string{
		pyload.Module("acme:main"):           "",
		pyload.Module("acme:gone"):           "error:load-module-missing",
		pyload.Main("acme"):                  "error:load-module-missing",
		pyload.Script(dir + "/guarded.py"):   "",
		pyload.Script(dir + "/needs_key.py"): "unknown:load-raised",
	} {
		h := host.New(nil, dir)
		runner := sandbox.New(h)
		r, pack := core.NewReaders(t.Context(), h, runner, new(atomic.Int64)), &core.Draft{}
		in := interpreter.Read(r, python.Launch{
			Interpreter: string(executable), Cwd: dir, Foreign: true, Env: host.Env{"PYTHONPATH": "lib", "ACME_TOKEN": "mulberry-quince"},
		})
		CheckPython(r, pack, PythonQuestion{Interpreter: in, Targets: []pyload.Target{target}, Server: true})
		runner.Close()
		if got := outcome(pack.Pack().Anomalies); got != want || in.Err != nil {
			t.Errorf("%v: got %q (%v), want %q", target, got, in.Err, want)
		}
	}
}

func TestUnconfinedHintPipesThroughRedact(t *testing.T) {
	q := PythonQuestion{
		Interpreter: &interpreter.Interpreter{Launch: python.Launch{Interpreter: "/usr/bin/python3"}},
		Targets:     []pyload.Target{pyload.ImportsOf("/srv/run.py"), pyload.Module("acme"), pyload.Module("other")},
	}
	pack := report.Pack{Anomalies: JudgePython(&PythonLoad{PythonQuestion: q, Err: sandbox.ErrUnconfined})}
	var text strings.Builder
	if err := pack.Redact(redact.Options{}).WriteText(&text, report.Display{}); err != nil {
		t.Fatal(err)
	}
	if outcome(pack.Anomalies) != "unknown:load-unconfined" || !strings.Contains(text.String(), `-c "import acme, other" 2>&1 | selfcheck redact`) {
		t.Error(text.String())
	}
}
