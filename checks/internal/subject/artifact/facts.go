package artifact

import (
	"time"

	"selfcheck/checks/internal/reader/tree"
)

// A Comparison is how a copy differs from its source, in the ways that count.
type Comparison struct {
	// Source and Copy are the two roots, as they were named.
	Source, Copy string
	tree.Difference
	// Compiled counts the build outputs in the copy, which have no source to be compared with.
	Compiled int
	// Err is why the comparison was cut short, or why git could not say what it ignores.
	Err error
}

// An Output is a built file and the sources that are newer.
type Output struct {
	// File is the build output, and Source the directory that it is built from.
	File, Source string
	// Built is when File was last written.
	Built time.Time
	// Dated counts the source files that were found.
	Dated int
	// Newer are those of them that changed after Built.
	Newer []string
	// Err is why File could not be dated, or the source not be listed.
	Err error
}
