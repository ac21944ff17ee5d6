// Selfcheck answers one question: is the code that runs the code I think it is?
// It checks one assertion, prints a redacted evidence pack and changes nothing.
//
// A run is too short to gain from a container's CPU limit, which costs every start a search of the mounts.
//
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
package main

import "os"

func main() {
	os.Exit(run(os.Args[1:], os.Environ(), streams{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}
