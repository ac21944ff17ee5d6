//go:build unix && realtools

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// pytestLayouts list the files of a project, beside a copy of acme in lib and one in env.
var pytestLayouts = []string{
	"acme/__init__.py tests/test_a.py",
	"acme/__init__.py tests/test_a.py conftest.py",
	"acme/__init__.py tests/test_a.py tests/__init__.py",
	"acme/__init__.py tests/test_a.py tests/acme/__init__.py conftest.py",
	"acme/__init__.py tests/unit/test_a.py tests/unit/__init__.py tests/acme.py",
	"acme/__init__.py acme/tests/__init__.py acme/tests/test_a.py tests/test_b.py",
	"a/test_a.py a/acme.py tests/test_b.py tests/conftest.py tests/acme.py setup.py",
	"build/test_a.py build/acme.py tests/a/b_test.py tests/b/test_b.py tests/b/acme.py",
	"acme/__init__.py tests/not-a-name/__init__.py tests/not-a-name/test_a.py tests/acme.py",
}

// pytestConfigs are a file, its text around the import mode, and the arguments that it needs.
var pytestConfigs = [][3]string{
	{"notes.txt", "%s", "--import-mode=%s"},
	{"notes.txt", "%s", "-o pythonpath=lib --import-mode %s"},
	{"pytest.ini", "[pytest]\r\naddopts = -ra\r\n  --import-mode=%s\r\ntestpaths = tests\r\n"},
	{".pytest.ini", "[pytest]\naddopts: --import-mode=%s -m 'not (a or b)'\npythonpath =\n  gone\n\n  # why\n  lib\n"},
	{"pytest.toml", "[pytest]\naddopts = ['--import-mode', '%s']\npythonpath = ['lib', '.']\n"},
	{"pyproject.toml", "[tool.pytest]\naddopts = ['--import-mode=%s']\ntestpaths = ['t*s']\nnorecursedirs = ['a']\n"},
	{"pyproject.toml", "[tool.pytest.ini_options]\naddopts = '--import-mode=%s'\npythonpath = '. lib'\n"},
	{"tox.ini", "[tox]\nenvlist = py\n[pytest]\naddopts = --import-mode=%s -o pythonpath=lib\n"},
	{"setup.cfg", "[tool:pytest]\naddopts = --import-mode=%s --ignore=a\npython_files = test_*.py\n"},
	{"tests/pytest.ini", "[pytest]\naddopts = --import-mode=%s\n"},
	{"ci/own.ini", "[pytest]\naddopts = --import-mode=%s\npythonpath = ../lib\n", "-c ci/own.ini"},
}

var pytestCommands = []string{
	"pytest", "python -m pytest", "pytest tests -x", "env PYTHONPATH=env pytest", "env PYTHONPATH=env python -m pytest -xk test tests",
	"pytest --rootdir tests", "env PYTEST_ADDOPTS=--noconftest pytest", "cd tests && pytest",
}

// TestRealPytest holds --via against the file that a real pytest imports. Each
// layout meets each import mode six times, with configs in turn and commands by lot.
func TestRealPytest(t *testing.T) {
	path := "PATH=" + toolsDir(t) + "/science/bin:/usr/bin:/bin"
	lot, count := rand.New(rand.NewPCG(1, 2)), 0
	for _, layout := range pytestLayouts {
		for _, mode := range slices.Repeat([]string{"prepend", "append", "importlib"}, 6) {
			config, command := pytestConfigs[count%len(pytestConfigs)], pytestCommands[lot.IntN(len(pytestCommands))]
			if strings.HasPrefix(config[2], "-c") {
				command = strings.TrimPrefix(command, "cd tests && ")
			}
			command += " " + strings.ReplaceAll(config[2], "%s", mode)
			count++
			t.Run(fmt.Sprint(count), func(t *testing.T) {
				t.Parallel()
				comparePytest(t, path, layout, command, map[string]string{config[0]: fmt.Sprintf(config[1], mode)})
			})
		}
	}
	t.Logf("%d projects", count)
}

func comparePytest(t *testing.T, path, layout, command string, texts map[string]string) {
	about := fmt.Sprintf("%s\n%q\n%s", layout, texts, command)
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range strings.Fields(layout + " lib/acme/__init__.py env/acme/__init__.py") {
		switch texts[name] = ""; {
		case strings.HasSuffix(name, "acme/__init__.py"), strings.HasSuffix(name, "acme.py"):
			texts[name] = "import os\nwith open(os.environ['HOME'] + '/loaded', 'a') as log: print(os.path.realpath(__file__), file=log)\n"
		case strings.Contains(name, "test_"), strings.HasSuffix(name, "_test.py"):
			texts[name] = "try: import acme\nexcept ImportError: import os; print(file=open(os.environ['HOME'] + '/loaded', 'a'), flush=True)\n" +
				"import acme\ndef test_it(): pass\n"
		}
	}
	for name, text := range texts {
		file := filepath.Join(home, name)
		if err = os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err = os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	run := func(program string, args ...string) string {
		cmd := commandIn(home, program, args...)
		cmd.Env = append(cmd.Env, path, "PYTHONDONTWRITEBYTECODE=1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1")
		out, _ := cmd.CombinedOutput() // both fail where acme is missing
		return string(out)
	}
	pack := run(filepath.Join(stage, "bin", "selfcheck"), "import", "acme", "--via", command, "--show-paths", "--timeout=2m")
	out := run("/bin/sh", "-c", command)
	log, err := os.ReadFile(filepath.Join(home, "loaded"))
	if err != nil {
		t.Fatalf("%s\npytest imported no test:\n%s", about, out)
	}
	want := "not found"
	if origin, _, _ := strings.Cut(string(log), "\n"); origin != "" {
		want = strings.TrimSuffix(origin, "/__init__.py")
	}
	_, observed, _ := strings.Cut(pack, "observed")
	observed, _, _ = strings.Cut(observed, "\n")
	if strings.TrimSpace(observed) != want {
		t.Errorf("%s\npytest: %s\n%s", about, want, pack)
	}
}
