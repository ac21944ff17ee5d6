package core

import (
	"context"
	"errors"
	"path/filepath"
)

// Why a program that selfcheck found by itself is not run.
var (
	ErrTracked  = errors.New("git tracks it")
	ErrStranger = errors.New("another user owns it")
)

// Distrust says why a program that selfcheck found by itself must not be run, or returns nil.
func (r *Readers) Distrust(program string) error {
	bin := filepath.Dir(program)
	// A venv's python is a link to the system's, but its hooks are its owner's.
	if r.Runner.Stranger(program, bin, filepath.Join(filepath.Dir(bin), "pyvenv.cfg")) {
		return ErrStranger
	}
	switch tracked, err := r.Git.Tracked(r.Ctx, program); {
	case errors.Is(err, context.DeadlineExceeded):
		return err
	case tracked || err != nil:
		return ErrTracked
	}
	return nil
}
