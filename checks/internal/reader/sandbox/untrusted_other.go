//go:build !linux || (!amd64 && !arm64)

package sandbox

import "errors"

func confineUntrusted(*child) error { return errors.ErrUnsupported }
