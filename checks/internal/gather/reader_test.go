package gather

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
	NewReader(t.Context(), h, runner, nil).For(owner)
	if !slices.ContainsFunc(h.Accounts, func(a host.Account) bool { return a.UID == owner }) {
		t.Errorf("got %v", h.Accounts)
	}
}

func TestOnlySetuptoolsDirectoriesAreBuildTrees(t *testing.T) {
	for rel, want := range map[string]bool{"build/lib": true, "build/lib/a.py": true, "build/lib.linux-x86_64/a.py": true, "build/library/a.py": false} {
		if got := (Place{Real: "/repo"}).Builds(Place{Real: "/repo/" + rel}); got != want {
			t.Errorf("%s: got %v", rel, got)
		}
	}
}
