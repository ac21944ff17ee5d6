//go:build unix

package services

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/host"
)

// homeWith writes files below a temporary home. A text that starts with -> makes a link.
func homeWith(t *testing.T, dir string, content map[string]string) *host.Host {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range content {
		path := filepath.Join(home, dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(text, "->"); err == nil && isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	h := host.New([]string{"HOME=" + home, "PATH=/usr/bin:/bin", "OUTER=from outside"}, home)
	h.User.Home = home
	return h
}

func findOne(t *testing.T, h *host.Host, name string) *Service {
	t.Helper()
	found := Find(Query{Host: h, Hide: func(...string) {}, Name: name})
	if len(found.Services) != 1 || len(found.Errs) > 0 {
		t.Fatalf("found %+v", found)
	}
	return found.Services[0]
}

// savedForms are the ways in which editors save one text.
func savedForms(text string) map[string]string {
	return map[string]string{
		"clean":    text,
		"CRLF":     strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":       strings.ReplaceAll(text, "\n", "\r"),
		"BOM":      "\ufeff" + text,
		"comments": "# a\n" + strings.ReplaceAll(text, "\n", "\n; b = \"c \\\n"),
		"indented": "  " + strings.ReplaceAll(text, "\n", "\n  "),
		"unended":  strings.TrimSpace(text),
	}
}

func TestSavedFormsReadLikeCleanOnes(t *testing.T) {
	long := strings.Repeat("x", 9000)
	for file, text := range map[string]string{
		".config/systemd/user/acme.service": "[Service]\nEnvironment=\"A=1 2\"\nExecStart=/bin/echo $A \\\n  'b c' " + long + "\n",
		"supervisord.conf":                  "[program:acme]\nenvironment=A=\"1 2\"\ncommand=/bin/echo %(ENV_A)s\n  'b c' " + long + "\n",
	} {
		for form, saved := range savedForms(text) {
			h := homeWith(t, "", map[string]string{file: saved})
			s := findOne(t, h, "acme")
			if !slices.Equal(s.Commands[0].Args, []string{"1", "2", "b c", long}) || len(s.Ignored) > 0 {
				t.Errorf("%s, %s: %.20q, ignoring %v", file, form, s.Commands[0].Args, s.Ignored)
			}
			if !Defined(h, "acme") || Defined(h, "acme-absent") {
				t.Errorf("%s, %s: Defined is wrong", file, form)
			}
		}
	}
}

func TestVariablesInACommandLine(t *testing.T) {
	for line, want := range map[string][]string{
		`/bin/echo $A ${A} x$A $$A $NONE ${NONE}`: {"1", "2 3", "1 '2 3'", "x$A", "$A", ""},
		`:/bin/echo $A`:     {"$A"},
		`@/bin/echo name a`: {"a"},
	} {
		unit := "[Service]\nEnvironment=\"A=1 '2 3'\"\nExecStart=" + line
		s := findOne(t, homeWith(t, ".config/systemd/user", map[string]string{"acme.service": unit}), "acme")
		if got := s.Commands[0].Args; !slices.Equal(got, want) {
			t.Errorf("%s gives %q", line, got)
		}
	}
}

func TestEnvironmentFiles(t *testing.T) {
	text := "# X=1\n; Y=1\nexport Z=1\nno assignment\nA = b # c \r\nB='d\nE=e'\nC=\"\\\"$A\\n\"\nD=f\\\ng\n"
	want := host.Env{"A": "b # c", "B": "d\nE=e", "C": `"$A\n`, "D": "fg"}
	if got := parseEnvironmentFile(text); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
