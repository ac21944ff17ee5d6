//go:build !linux || (!amd64 && !arm64)

package sandbox

import (
	"errors"
	"os/exec"
)

func confineUntrusted(*exec.Cmd) error { return errors.ErrUnsupported }
