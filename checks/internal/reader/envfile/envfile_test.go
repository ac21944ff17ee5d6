package envfile

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

func read(t *testing.T, text string) (host.Env, error) {
	path := filepath.Join(t.TempDir(), "prod.env")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(files.Host(), path)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := host.Env{"A": "1", "B": "", "C": "${OTHER}"}
	for name, text := range map[string]string{
		"clean":             "A=1\nB=\nC=${OTHER}\n",
		"CRLF and BOM":      "\uFEFFA=1\r\nB=\r\nC=${OTHER}\r\n",
		"no final newline":  "A=1\nC=${OTHER}\nB=",
		"export and quotes": "export A='1'\nexport B=\"\"\nC=\"${OTHER}\"\n",
		"comments":          "# top\n\nA=1 # one\n  B=\n\nC=${OTHER}\n",
		"comment as value":  "A=1\nB= # none\nC=${OTHER}\n",
		"shell and systemd": "set -a\n; top\nA=1\nexport A\nB=\nC=${OTHER}\nset +a\n",
		"spaces":            "A = 1 \nB =\t\nC=${OTHER}\n",
		"the last wins":     "A=0\nA=1\nB=\nC=${OTHER}\n",
	} {
		if got, err := read(t, text); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestFaultIsLocated(t *testing.T) {
	for text, line := range map[string]int{
		"A=1\nB=\"open\nC=2\n":                 2,
		"A=1\n\nnot a pair!\nC=2\n":            3,
		"A=\"two\nlines\nor three\"\nB=1\n!\n": 5,
		"A=1\nreadonly B=1\n":                  2,
		"A=1\n: \"${B:=1}\"\n":                 2,
		"A=1\x00B=1\x00":                       1,
	} {
		_, err := read(t, text)
		if syntax, ok := errors.AsType[*files.SyntaxError](err); !ok || syntax.Line != line {
			t.Errorf("%q: got %#v, want line %d", text, err, line)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("export A=\"x ${B}\" # c\r\nC='\n'\nD= # none\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, ok := parse(text); !ok {
			if line := faultyLine(text); line < 1 || line > strings.Count(text, "\n")+1 {
				t.Fatalf("the fault is on line %d", line)
			}
		}
	})
}
