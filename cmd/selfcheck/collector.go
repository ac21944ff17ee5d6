package main

import (
	"runtime"
	"runtime/debug"
)

// postponeFirstCollection lets the heap reach 12 MB in place of 4. Most checks then end with
// no collection, whose workers would take the core from a child. Later ones come as usual.
func postponeFirstCollection() {
	usual := debug.SetGCPercent(300)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
