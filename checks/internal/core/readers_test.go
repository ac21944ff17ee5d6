package core

import (
	"slices"
	"testing"

	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/host"
)

func TestTheOwnerOfAProcessIsRedacted(t *testing.T) {
	const owner = 4242
	h := host.New(nil, t.TempDir())
	h.Root = true
	runner := sandbox.New(h)
	defer runner.Close()
	r := NewReaders(t.Context(), h, runner, nil)
	r.For(owner).Hide("hunter2")
	secrets, accounts := r.Hidden()
	if !slices.Contains(secrets, "hunter2") || !slices.ContainsFunc(accounts, func(a host.Account) bool { return a.UID == owner }) {
		t.Errorf("got %v and %v", secrets, accounts)
	}
}
