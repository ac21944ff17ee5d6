package checkout

import "testing"

func TestOnlySetuptoolsDirectoriesAreBuildTrees(t *testing.T) {
	for rel, want := range map[string]bool{"build/lib": true,
		"build/lib/a.py": true, "build/lib.linux-x86_64/a.py": true, "build/library/a.py": false} {
		if got := (Place{Real: "/repo"}).Builds(Place{Real: "/repo/" + rel}); got != want {
			t.Errorf("%s: got %v", rel, got)
		}
	}
}
