//go:build !linux

package sandbox

import "errors"

func onMainThread() bool { return false }

func confine() error { return errors.ErrUnsupported }
