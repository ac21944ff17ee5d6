//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

const importScience = "import sklearn.ensemble, sklearn.linear_model"

func init() {
	const memory = 64
	rows = append(rows,
		row{name: "live, holding scikit-learn", against: "importing it", limit: 0.1, runs: 7, memory: memory, prepare: func(w *world) (job, job) {
			return w.selfcheck("live", "--pid", w.hold(sciencePython(), importScience)), job{{sciencePython(), "-B", "-c", importScience}}
		}},
		row{name: "live, scikit-learn touched", against: "compiling its files", limit: 1.25, runs: 3, memory: memory, prepare: touchedScience},
		row{name: "live, 14,000 modules", against: "1,400 modules", limit: linear, runs: 7, memory: memory, prepare: func(w *world) (job, job) {
			return w.selfcheck("live", "--pid", w.holdModules(14_000)), w.selfcheck("live", "--pid", w.holdModules(1400))
		}},
		row{name: "live, 40 workers", against: "4 workers", limit: linear, runs: 7, memory: memory, prepare: func(w *world) (job, job) {
			return w.selfcheck("live", "--name", w.holdWorkers(40)), w.selfcheck("live", "--name", w.holdWorkers(4))
		}},
	)
}

func sciencePython() string { return os.Getenv("SELFCHECK_TOOLS") + "/science/bin/python" }

// holders keeps each process's input open. They end when it closes, with this program.
var holders []*exec.Cmd

// hold returns the id of a process that has run code.
func (w *world) hold(python, code string, args ...string) string {
	cmd := w.command(append([]string{python, "-B", "-c", code + "\nimport sys; print(flush=True); sys.stdin.read()"}, args...)...)
	_, err := cmd.StdinPipe()
	must(err)
	out, err := cmd.StdoutPipe()
	must(err)
	must(cmd.Start())
	if _, err = out.Read(make([]byte, 1)); err != nil {
		log.Fatalf("%s could not run %q", python, code)
	}
	holders = append(holders, cmd)
	return strconv.Itoa(cmd.Process.Pid)
}

// touchedScience loads a copy of the packages, so that the installed ones keep their dates.
func touchedScience(w *world) (subject, baseline job) {
	copied := w.once("science", func(dir string) {
		w.output("cp", "-a", w.output(sciencePython(), "-c", "import site; print(site.getsitepackages()[0])"), dir)
	})
	// Extensions find their libraries relative to the original, so it is they that load them.
	const libraries = "import ctypes, sys\nfor name in 'cblas.so.3', 'lapack.so.3', 'gomp.so.1', 'stdc++.so.6': ctypes.CDLL(f'{sys.prefix}/lib/lib{name}')\n"
	list := copied + ".txt"
	pid := w.hold(sciencePython(), libraries+"sys.path.insert(0, sys.argv[1])\n"+importScience+`
files = {str(getattr(m, "__file__", "")) for m in list(sys.modules.values())}
with open(sys.argv[2], "w") as out: out.write("\n".join(f for f in files if f.startswith(sys.argv[1]) and f.endswith(".py")))`, copied, list)
	const eachFile = "import os, sys\nfor f in open(sys.argv[1]).read().splitlines(): "
	w.output(sciencePython(), "-c", eachFile+"os.utime(f)", list)
	// Equal code without further proof is no pass, so any verdict will do.
	return job{{"sh", "-c", `"$0" live --pid "$1" | grep -q .`, w.binary, pid}},
		job{{sciencePython(), "-I", "-S", "-c", eachFile + "compile(open(f, 'rb').read(), f, 'exec')", list}}
}

func (w *world) holdModules(n int) string {
	dir := w.once("modules-"+strconv.Itoa(n), func(dir string) {
		for i := range n {
			write(fmt.Sprintf("%s/p%d/m%d.py", dir, i/100, i), strings.Repeat("def f(a): return a + 1\n", 5))
		}
	})
	return w.hold(w.python, fmt.Sprintf("import sys; sys.path.insert(0, sys.argv[1])\nfor i in range(%d): __import__(f'p{i // 100}.m{i}')", n), dir)
}

// holdWorkers returns a name that only these workers have.
func (w *world) holdWorkers(n int) string {
	name := fmt.Sprintf("bench-%d-%d-workers", os.Getpid(), n)
	for range n {
		w.hold(w.editable()+"/bin/python", "import acme.core, json, logging", name)
	}
	return name
}
