//go:build unix && realtools

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"selfcheck/internal/files"
)

// divergences are the modules for which import does not pass with the file
// that a real import gives, by pattern, with the outcome that it has instead.
var divergences = map[string]string{
	// Their parents create them as they run.
	"collections.abc": "unknown:dynamic-package",
	"pyexpat.*":       "unknown:dynamic-package",
	"six.moves":       "unknown:dynamic-package",
	"_rawffi.alt":     "unknown:dynamic-package",
	// PyPy loads it from that file before it starts, and keeps no __file__.
	"_structseq": "another file",
}

// TestRealOrigins holds import against a real import of every module of one
// full environment, and of the top level of other interpreters.
func TestRealOrigins(t *testing.T) {
	// A venv leaves out whatever packages this machine's Debian has.
	tools, pypy := toolsDir(t), t.TempDir()
	if out, err := commandIn(pypy, "/usr/bin/pypy3", "-B", "-m", "venv", "--without-pip", ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, in := range []struct {
		name, python, depth string
		atLeast             int
	}{
		{"backends", tools + "/backends/bin/python", "99", 2000},
		{"oldest", tools + "/python-3.8/bin/python", "1", 250},
		{"newest", tools + "/python-3.15/bin/python", "1", 250},
		{"pypy", pypy + "/bin/python", "1", 250},
	} {
		t.Run(in.name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			origins := realOrigins(t, home, in.python, in.depth)
			if len(origins) < in.atLeast {
				t.Fatalf("only %d modules could be imported", len(origins))
			}
			var mu sync.Mutex
			counts := map[string]int{}
			var workers errgroup.Group
			workers.SetLimit(runtime.GOMAXPROCS(0))
			for module, origin := range origins {
				workers.Go(func() error {
					got, pack := importOutcome(home, in.python, module, origin)
					if want := knownOutcome(module); got != "same file" && got != want {
						t.Errorf("%s, really %q: %s, want %s\n%s", module, origin, got, want, pack)
					}
					group := "standard library"
					if strings.Contains(origin+pack, "-packages/") {
						group = "installed"
					}
					mu.Lock()
					defer mu.Unlock()
					counts[group+", "+got]++
					return nil
				})
			}
			_ = workers.Wait() // the workers report through t
			t.Logf("%d importable modules: %v", len(origins), counts)
		})
	}
}

func knownOutcome(module string) string {
	for pattern, outcome := range divergences {
		if matched, _ := path.Match(pattern, module); matched {
			return outcome
		}
	}
	return "same file"
}

func commandIn(home, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "TMPDIR=" + home, "PATH=/usr/bin:/bin", "LANG=C.UTF-8"}
	return cmd
}

func realOrigins(t *testing.T, home, python, depth string) map[string]string {
	script, err := os.ReadFile("testdata/origins.py")
	if err != nil {
		t.Fatal(err)
	}
	out, err := commandIn(home, python, "-B", "-c", string(script), depth).Output()
	if err != nil {
		t.Fatalf("%s: %v", python, err)
	}
	origins := map[string]string{}
	for line := range strings.Lines(string(out)) {
		module, origin, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		origins[module] = origin
	}
	return origins
}

// importOutcome returns "same file", "another file", or a verdict and its codes.
func importOutcome(home, python, module, realOrigin string) (outcome, printed string) {
	out, _ := commandIn(home, filepath.Join(stage, "bin", "selfcheck"), "import", module, "--python", python, "--json", "--show-paths", "--timeout=2m").CombinedOutput()
	var pack struct {
		Verdict   string
		Evidence  []struct{ Key, Value string }
		Anomalies []struct{ Code string }
	}
	if json.Unmarshal(out, &pack) != nil {
		return "no pack", string(out)
	}
	if outcome = pack.Verdict; outcome != "pass" || len(pack.Anomalies) > 0 {
		for _, anomaly := range pack.Anomalies {
			outcome += ":" + anomaly.Code
		}
		return outcome, string(out)
	}
	for _, fact := range pack.Evidence {
		origin := strings.TrimSuffix(fact.Value, " (frozen into the interpreter)")
		if fact.Key == "origin" && (files.Host().Same(origin, realOrigin) || !filepath.IsAbs(origin) && !filepath.IsAbs(realOrigin)) {
			return "same file", string(out)
		}
	}
	return "another file", string(out)
}
