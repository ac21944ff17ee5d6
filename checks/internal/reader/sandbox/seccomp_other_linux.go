//go:build !amd64 && !arm64

package sandbox

import "errors"

func seccomp(int) error { return errors.ErrUnsupported }
