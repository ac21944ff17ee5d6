package sandbox

import (
	"cmp"
	"os"
	"runtime"
)

// NeutralDir is where a child starts unless it is given a directory. Many
// programs run what a config file in their directory, or in one above it,
// names. Only an administrator can put such a file here, which is not true of
// a temporary directory.
func NeutralDir() string {
	if runtime.GOOS == "windows" {
		return cmp.Or(os.Getenv("SystemRoot"), `C:\Windows`)
	}
	return "/"
}
