//go:build linux

package main

import "math"

// A row holds one job of selfcheck against another way to do it.
type row struct {
	name, against string
	limit         float64
	runs          int
	// memory is the most that selfcheck and its children may take, in MiB. Zero stands for usualMemory.
	memory  int64
	prepare func(*world) (subject, baseline job)
}

// A job is commands that are run one after another.
type job [][]string

// linear is ten times the work, with a fifth for noise.
const linear = 12

const (
	usualMemory = 32
	// unlimited is for a row whose input, or whose child, is itself larger than that.
	unlimited = math.MaxInt64
)

// rows is in the order of measuring. The file of each further subject adds its own, ahead of the large fixtures.
var rows = []row{
	{name: "import", against: "python -c pass, git status", limit: 1.5, runs: 101, prepare: func(w *world) (job, job) {
		return w.importAcme(w.editable()), w.startPythonAndGit()
	}},
	{name: "import", against: "the manual way", limit: 0.33, runs: 51, prepare: func(w *world) (job, job) {
		python := w.editable() + "/bin/python"
		return w.importAcme(w.editable()), job{
			{python, "-B", "-c", "import importlib.util as u, importlib.metadata as m; d = m.distribution('acme'); " +
				"print(u.find_spec('acme').origin, d.version, d.read_text('direct_url.json'))"},
			{python, "-B", "-c", "import pathlib, acme; print(pathlib.Path(acme.__file__).parents[2])"},
			{"git", "rev-parse", "HEAD"}, {"git", "status", "--short"},
		}
	}},
	{name: "import", against: "pip show", limit: 0.15, runs: 21, prepare: func(w *world) (job, job) {
		return w.importAcme(w.editable()), job{{w.editable() + "/bin/pip", "show", "acme"}}
	}},
	{name: "binary --source", against: "which, readlink, stat, --version, git", limit: 1, runs: 101, prepare: func(w *world) (job, job) {
		source := w.goTool()
		return w.selfcheck("binary", "tool", "--source", source),
			job{{"sh", "-c", `p=$(which tool); readlink -f "$p"; stat "$p"; tool --version; git -C "$0" rev-parse HEAD`, source}}
	}},
	{name: "pythonpath --pid", against: "ps eww, tr, grep", limit: 1, runs: 101, prepare: func(w *world) (job, job) {
		return w.selfcheck("pythonpath", "--pid", w.server()), job{{"sh", "-c", `ps eww -p "$0" | tr ' ' '\n' | grep -v PYTHONPATH=`, w.server()}}
	}},
	{name: "live --module", against: "python -c pass, git status", limit: 1.75, runs: 101, prepare: func(w *world) (job, job) {
		return w.selfcheck("live", "--pid", w.server(), "--module", "acme"), w.startPythonAndGit()
	}},
	// The large fixtures come last, since writing them keeps the disk and a core busy.
	{name: "import among 1,000 distributions", against: "among one", limit: 3, runs: 51, prepare: func(w *world) (job, job) {
		return w.importAcme(w.crowded(1000)), w.importAcme(w.crowded(1))
	}},
	{name: "fresh --copy, 10,000 files", against: "diff -rq", limit: 1, runs: 21, prepare: func(w *world) (job, job) {
		trees := w.trees(10_000)
		return w.compare(trees), job{{"diff", "-rq", trees + "/a", trees + "/b"}}
	}},
	{name: "fresh --copy, 100,000 files", against: "10,000 files", limit: linear, runs: 5, prepare: func(w *world) (job, job) {
		return w.compare(w.trees(100_000)), w.compare(w.trees(10_000))
	}},
	{name: "mcp, 40 MiB config", against: "4 MiB", limit: linear, runs: 5, memory: unlimited, prepare: func(w *world) (job, job) {
		return w.selfcheck("mcp", "acme", "--config", w.config(40<<20)), w.selfcheck("mcp", "acme", "--config", w.config(4<<20))
	}},
	{name: "redact, 100 MiB log", against: "10 MiB", limit: linear, runs: 3, prepare: func(w *world) (job, job) {
		return w.selfcheck("redact", w.log(100<<20)), w.selfcheck("redact", w.log(10<<20))
	}},
	{name: "redact, one line of URLs", against: "a tenth of its 1 MB", limit: linear, runs: 11, prepare: func(w *world) (job, job) {
		return w.selfcheck("redact", w.lineOfURLs(1_000_000)), w.selfcheck("redact", w.lineOfURLs(100_000))
	}},
}

func (w *world) selfcheck(args ...string) job { return job{append([]string{w.binary}, args...)} }

func (w *world) importAcme(venv string) job { return w.selfcheck("import", "acme", "--python", venv) }

func (w *world) compare(trees string) job {
	return w.selfcheck("fresh", "--copy", trees+"/a", "--source", trees+"/b")
}

func (w *world) startPythonAndGit() job {
	return job{{w.editable() + "/bin/python", "-B", "-c", "pass"}, {"git", "status"}}
}
