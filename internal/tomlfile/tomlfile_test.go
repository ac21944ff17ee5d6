package tomlfile

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/files"
)

func TestFaultsHaveALine(t *testing.T) {
	const deep = 1 << 20
	for _, c := range []struct {
		text string
		line int
	}{
		{"[a]\nkey = unquoted", 2},
		{"[a]\nb = 1\nb = 2\n", 3},
		{"[a]\n[b]\n[a]\n", 3},
		{"a = 'x' # it's\nb = " + strings.Repeat("[", deep), 2},
		{"a = '''x''''\nb = " + strings.Repeat("{a=", deep), 2},
		{`a = "\""` + "\n" + strings.Repeat("a.", deep) + "a = 1", 2},
		{strings.Repeat("[[a]]\n", deep), MaxKeys/2 + 1},
	} {
		_, err := Parse("file", c.text)
		if fault, ok := errors.AsType[*files.SyntaxError](err); !ok || fault.Line != c.line || fault.Path != "file" {
			t.Errorf("%.40q: got %#v, want line %d", c.text, err, c.line)
		}
	}
}

func TestStringsAndCommentsDoNotCountTowardsTheLimits(t *testing.T) {
	noise := strings.Repeat("[.={", MaxKeys)
	doc, err := Parse("file", "# "+noise+"\na = '"+noise+"'\nb = \"\"\"\n"+noise+"\"\"\"\nc = ''\n")
	if err != nil || doc.String("a") != noise || doc.String("b") != noise {
		t.Errorf("got the keys %v, and %v", doc.Keys(), err)
	}
}

func TestValuesOfAnotherTypeAreAbsent(t *testing.T) {
	doc, err := Parse("file", "a = 1\nlist = ['x', 2, {k = 'v'}]\none = 'y'")
	if err != nil || doc.String("a") != "" || doc.Table("a", "b") != nil || doc.Tables("list")[0].String("k") != "v" ||
		!slices.Equal(append(doc.Strings("list"), doc.Strings("one")...), []string{"x", "y"}) {
		t.Errorf("got %v, %v", doc, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[a.b]\nc = ['x', {d = \"\"\"y\\\"\"\"\"}] # e\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse("file", text)
		if _, located := errors.AsType[*files.SyntaxError](err); err != nil && !located {
			t.Fatalf("the parser's own error came through: %v", err)
		}
	})
}
