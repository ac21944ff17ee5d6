//go:build linux

package main

func init() {
	const byHand = `p=$(which git); readlink -f "$p"; stat "$p"; git --version; ldd -r "$p"`
	rows = append(rows, row{name: "binary on a dynamic program", against: "which, readlink, stat, --version, ldd -r", limit: 1, runs: 101,
		prepare: func(w *world) (job, job) { return w.selfcheck("binary", "git"), job{{"sh", "-c", byHand}} }})
}
