//go:build linux

package main

import "fmt"

func init() {
	rows = append(rows, row{name: "service", against: "mcp on the same launch", limit: 1.1, runs: 101, prepare: func(w *world) (job, job) {
		python := w.editable() + "/bin/python"
		unit := w.once("acme.service", func(path string) { write(path, "[Service]\nExecStart="+python+" -m acme.core\n") })
		entry := w.once("same-launch.json", func(path string) {
			write(path, fmt.Sprintf(`{"mcpServers": {"acme": {"command": %q, "args": ["-m", "acme.core"]}}}`, python))
		})
		return w.selfcheck("service", "acme", "--config", unit), w.selfcheck("mcp", "acme", "--config", entry)
	}})
}
