//go:build !linux

package sandbox

func confine(_ bool, run func(confined bool)) { run(false) }
