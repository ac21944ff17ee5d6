package foreign

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/files"
)

func marked(text string, spans []Span) string {
	for _, span := range slices.Backward(spans) {
		text = text[:span.Start] + "$" + span.Variable + text[span.End:]
	}
	return text
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ value, text, want string }{
		{"plum-cake", "https://plum-cake.example", "https://$V.example"},
		{"plum cake", "myplum", "$V"},
		{"plum cake", "cakes.js", "$V.js"},
		{"Plum_Cake", "plum-cake", "$V-$V"},
		{"pkg@v1.2.3", "1.2.3", "$V"},
		{"acme-plum", "acme-plum/acme", "$V/acme"},
		{"pflümli!", "a/pflümli!", "a/$V"},
		{"plum", "other", "other"},
		{"plum", strings.Repeat("a ", maxSearched), "$V"},
	} {
		var l Ledger
		l.AddWritten("https://acme.example")
		l.Add(files.Host(), Source{Variable: "V"}, c.value)
		if got := marked(c.text, l.Find(c.text)); got != c.want {
			t.Errorf("%q in %.40q: got %.40q, want %q", c.value, c.text, got, c.want)
		}
	}
}

func TestOnlyTheAbsentPartOfAPathIsForeign(t *testing.T) {
	dir := t.TempDir()
	var l Ledger
	l.Add(files.Host(), Source{Variable: "NAME"}, filepath.Base(dir))
	l.Add(files.Host(), Source{Variable: "VENV"}, filepath.Join(dir, "gone"))
	l.AddWritten("bin")
	for path, want := range map[string]string{dir: dir, filepath.Join(dir, "gone", "bin"): filepath.Join("$VENV", "bin")} {
		if got := marked(path, l.FindInPath(files.Host(), path)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("a-b c", "xa-b.c/a")
	f.Fuzz(func(t *testing.T, value, text string) {
		var l Ledger
		l.Add(files.Host(), Source{}, value)
		done := 0
		for _, span := range l.Find(text) {
			if span.Start < done || span.End <= span.Start || span.End > len(text) {
				t.Fatalf("%v follows %d", span, done)
			}
			done = span.End
		}
	})
}
