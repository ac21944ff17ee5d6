//go:build unix

package redact

import (
	"os"
	"path/filepath"
	"testing"
)

func TestHomeBehindALinkHasOneSetOfStandIns(t *testing.T) {
	target, home := t.TempDir(), filepath.Join(t.TempDir(), "home")
	if err := os.Symlink(target, home); err != nil {
		t.Fatal(err)
	}
	target, _ = filepath.EvalSymlinks(target)
	r := New(Options{Homes: []string{home}})
	if one, other := r.Path(home+"/bank"), r.Path(target+"/bank"); one != other {
		t.Errorf("one directory is both %s and %s", one, other)
	}
}
