//go:build !linux

package files

import "path/filepath"

func evalSymlinks(path string) (string, error) { return filepath.EvalSymlinks(path) }
