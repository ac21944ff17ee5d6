//go:build linux

package main

import "os"

func init() {
	python := os.Getenv("SELFCHECK_TOOLS") + "/science/bin/python"
	rows = append(rows,
		row{name: "import pandas --load", against: "python -B -c 'import pandas'", limit: 1.25, runs: 21, memory: unlimited, prepare: func(w *world) (job, job) {
			return w.selfcheck("import", "pandas", "--python", python, "--load"), job{{python, "-B", "-c", "import pandas"}}
		}},
		row{name: "import pandas", against: "pip check", limit: 0.1, runs: 21, prepare: func(w *world) (job, job) {
			return w.selfcheck("import", "pandas", "--python", python), job{{python, "-B", "-m", "pip", "check"}}
		}},
	)
}
