//go:build !linux

package files

import "errors"

func resolveInRoot(_, _ string) (hostPath string, release func(), err error) {
	return "", nil, errors.ErrUnsupported
}
