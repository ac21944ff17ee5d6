//go:build linux

package main

import "github.com/shirou/gopsutil/v3/cpu"

// watchSteal returns a function that gives the share of the busy CPU time since now that a virtual
// machine's host took away. selfcheck needs two cores at once and its baselines one, so that raises the ratios.
func watchSteal() (percent func() float64) {
	read := func() (stolen, busy float64) {
		times, err := cpu.Times(false)
		must(err)
		t := times[0]
		return t.Steal, t.Steal + t.User + t.Nice + t.System
	}
	stolenBefore, busyBefore := read()
	return func() float64 {
		stolen, busy := read()
		return 100 * (stolen - stolenBefore) / max(busy-busyBefore, 0.01)
	}
}
