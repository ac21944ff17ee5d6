//go:build !linux

package sandbox

import "os"

func awaitExit(*os.Process) {}
