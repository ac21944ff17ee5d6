package shellwords

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	got, err := Split(`A=b my\ tool "it's" 'a"b' "C:\x\"" '' ~/$V "$(id -u)" {a,b}* # note`)
	want := []string{"A=b", "my tool", "it's", `a"b`, `C:\x"`, "", "~/$V", "$(id -u)", "{a,b}*"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, line := range []string{"a | b", "a; b", `a "b`, strings.Repeat("a", maxText+1)} {
		if _, err := Split(line); err == nil {
			t.Errorf("%.20q is taken for one command", line)
		}
	}
}

func TestScan(t *testing.T) {
	got := Scan("set x (pwd); a && '/my bin/b' \"\" $argv|c\n}")
	if !slices.Equal(got, []string{"set", "x", "pwd", "a", "/my bin/b", "$argv", "c", "}"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("a \"$(b `c`)\" ${d:-'e'} <(f) \\\n g; h")
	f.Fuzz(func(t *testing.T, script string) {
		if slices.Contains(Scan(script), "") {
			t.Fatal("an empty word")
		}
	})
}
