package git

import (
	"strings"
	"testing"
)

func FuzzParseStatus(f *testing.F) {
	f.Add("# branch.oid 9c1d2e0\x00# branch.head main\x001 .M N... 100644 100644 100644 a a b c\x00? new/\x00! out\x00")
	f.Fuzz(func(t *testing.T, out string) {
		s := parseStatus(&Checkout{Root: "/repo"}, out)
		if len(s.Modified)+len(s.Untracked) > strings.Count(out, "\x00")+1 || s.Tracks("/elsewhere") {
			t.Fatalf("got %+v", s)
		}
	})
}
