package redact

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func corpus(t testing.TB, file string) []string {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	var cases []string
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "# ") {
			cases = append(cases, strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "⏎", "\n"))
		}
	}
	return cases
}

func TestCorpusIsHidden(t *testing.T) {
	hidden, kept := regexp.MustCompile(`«(.*?)»`), regexp.MustCompile(`‹(.*?)›`)
	unmark := strings.NewReplacer("«", "", "»", "", "‹", "", "›", "")
	for _, marked := range corpus(t, "hide.txt") {
		marked = strings.ReplaceAll(marked, "@@", "«Zq8vK2mX7pLw4Hn9Jd»")
		text := unmark.Replace(marked)
		once := copied(t, newTestRedactor(), text)
		if twice := copied(t, newTestRedactor(), once); twice != once {
			t.Errorf("%q became %q and then %q", text, once, twice)
		}
		for _, got := range []string{once, copied(t, newTestRedactor(), strings.ReplaceAll(text, "\n", "\r\n")), newTestRedactor().Text(text)} {
			for _, secret := range hidden.FindAllStringSubmatch(marked, -1) {
				for _, part := range regexp.MustCompile(`\w{3,}`).FindAllString(secret[1], -1) {
					if strings.Contains(got, part) {
						t.Errorf("%q leaks: %q", text, got)
					}
				}
			}
			for _, evidence := range kept.FindAllStringSubmatch(marked, -1) {
				if !strings.Contains(got, evidence[1]) {
					t.Errorf("%q lost %q: %q", text, evidence[1], got)
				}
			}
		}
	}
}

func TestCorpusIsKept(t *testing.T) {
	for _, text := range corpus(t, "keep.txt") {
		if got := copied(t, newTestRedactor(), text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestEnvironmentNamesInOtherSpellings(t *testing.T) {
	got := copied(t, newTestRedactor(SecretValues(map[string]string{
		"API_KEYS": "Zq8vK2mX7pLw,Hn9Jd4Rt7YbQ", "DBPASS": "swordfish", "MAX_TOKENS": "100000", "OLDPWD": "/gone",
	})...), "Hn9Jd4Rt7YbQ swordfish 100000 /gone")
	if want := "<REDACTED> <REDACTED> 100000 /gone"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAPathMayEndInAnyPunctuation(t *testing.T) {
	const marks = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	for _, first := range marks {
		for _, second := range marks {
			for _, end := range []string{string(first), string(first) + string(second)} {
				if got := newTestRedactor().Text("in /srv/private" + end); strings.Contains(got, "private") {
					t.Errorf("a path that ends in %q became %q", end, got)
				}
			}
		}
	}
}

// A value may be cut off anywhere, as a log's last line is.
func TestCorpusCutShort(t *testing.T) {
	for _, text := range append(corpus(t, "hide.txt"), corpus(t, "keep.txt")...) {
		for end := range text {
			if got := copied(t, New(Options{ShowPaths: true}), text[:end]); strings.Count(got, "\n") != strings.Count(text[:end], "\n") {
				t.Errorf("%q became %q", text[:end], got)
			}
		}
	}
}
