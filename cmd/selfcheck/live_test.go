//go:build unix

package main

import (
	"time"

	"selfcheck/internal/files"
)

func init() {
	// end NAME ends a process and its group. testscript keeps the word stop for ending the script.
	scriptCommands["end"] = step(1, (*world).stop)
	scriptCommands["await"] = step(1, (*world).await)
}

// await FILE waits until a process has made that file.
func (w *world) await(args []string) {
	for deadline := time.Now().Add(time.Minute); !files.Exists(w.MkAbs(args[0])); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("%s did not appear", args[0])
		}
	}
}
