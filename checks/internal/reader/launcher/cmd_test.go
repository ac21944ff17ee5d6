package launcher

import (
	"slices"
	"testing"
)

func TestSplitCmdLine(t *testing.T) {
	got := splitCmdLine(`cd /d "C:\a b\"&&set "A=b c" && x --in="d e" & y`)
	want := []string{"cd", "/d", `C:\a b\`, "&&", "set", "A=b c", "&&", "x", "--in=d e", "&", "y"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
