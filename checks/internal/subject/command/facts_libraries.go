package command

import (
	"errors"

	"selfcheck/checks/internal/reader/loader"
)

// Libraries are what a dynamic executable would load.
type Libraries struct {
	Program *loader.Program
	loader.Listing
	// Intruders are the libraries that a variable chose, if the program is sound without the loader's variables.
	Intruders []loader.Library
	// Err is why the loader was not asked, or gave no list.
	Err error
}

// errUnlistable is why a loader that would run code is not asked.
var errUnlistable = errors.New("it cannot list them without running code")
