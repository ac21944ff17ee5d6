//go:build unix && !linux

package sandbox

import "os"

func awaitExit(*os.Process) {}
