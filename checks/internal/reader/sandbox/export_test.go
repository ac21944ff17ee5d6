package sandbox

import (
	"errors"

	"selfcheck/internal/host"
)

// Unconfined returns a Runner that behaves as on a system without Landlock.
func Unconfined(h *host.Host) *Runner {
	return newWith(h, func() error { return errors.ErrUnsupported })
}
