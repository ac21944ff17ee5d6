// Selfcheck answers one question: is the code that runs the code I think it is?
// It checks one assertion, prints a redacted evidence pack and changes nothing.
package main

import "os"

func main() {
	postponeFirstCollection()
	os.Exit(run(os.Args[1:], os.Environ(), streams{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}
