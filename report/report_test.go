package report

import (
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"selfcheck/redact"
)

var update = flag.Bool("update", false, "rewrite the golden packs")

var options = redact.Options{Homes: []string{"/home/mwhitlock"}, Users: []string{"mwhitlock"}}

func samplePack() *Pack {
	const wanted, found = "/home/mwhitlock/bank/src/acme", "/home/mwhitlock/bank-fix/src/acme"
	return &Pack{
		Time: time.Date(2026, 12, 25, 11, 4, 11, 0, time.FixedZone("", 3600)), Trigger: "tests pass without hunter2x",
		Assertion: "import", Subject: Module("acme"), Expected: Dir(wanted), Observed: Dir(found), Secrets: []string{"hunter2x"},
		Evidence: []Evidence{
			Fact("python", Say("%s (CPython %s)", Path("/home/mwhitlock/bank/.venv/bin/python"), Name("3.12.4"))),
			Fact("origin", Path(found+"/__init__.py")),
			Fact("nothing", Message{}),
			Fact("git", Say("%s on %s", Commit("9c1d2e0"+strings.Repeat("a", 33)), Name("mwhitlock/fix"))),
		},
		Anomalies: []Anomaly{
			{"standard-module-hidden", SeverityWarning, Say("%s hides a standard module.", Path("/srv/bank/colorsys.py")), Say("rename it")},
			{"shadowed", SeverityError, Say("acme loads from %s, through PYTHONPATH, and hides the installed %s.", Dir(found), Dir(wanted)), Say("unset PYTHONPATH")},
		},
		Tool: Tool{Version: "0.1.0", Platform: "linux/amd64", Children: "confined"},
	}
}

func rendered(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func asText(r *Redacted, d Display) func(io.Writer) error {
	return func(w io.Writer) error { return r.WriteText(w, d) }
}

func TestGoldenPacks(t *testing.T) {
	r := samplePack().Redact(options)
	for name, write := range map[string]func(io.Writer) error{
		"pack.txt": asText(r, Display{}), "pack-terminal.txt": asText(r, Display{Columns: 80}), "pack.md": r.WriteMarkdown, "pack.json": r.WriteJSON,
	} {
		file, got := filepath.Join("../testdata/golden", name), rendered(t, write)
		if *update {
			if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(file); err != nil || got != string(want) {
			t.Errorf("%s differs (%v); go test ./report -update rewrites it:\n%s", name, err, got)
		}
	}
}

func TestColourChangesNoWord(t *testing.T) {
	r := samplePack().Redact(options)
	styled := rendered(t, asText(r, Display{Color: true, Columns: 80}))
	bare := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(styled, "")
	if bare == styled || bare != rendered(t, asText(r, Display{Columns: 80})) {
		t.Errorf("got %q", styled)
	}
}

func TestWrappingLosesNoWord(t *testing.T) {
	p := samplePack()
	p.Trigger = strings.Repeat("żółć 日本語 ", 20)
	r := p.Redact(options)
	want := strings.Join(strings.Fields(rendered(t, asText(r, Display{}))), " ")
	for columns := 1; columns < 130; columns++ {
		if got := strings.Join(strings.Fields(rendered(t, asText(r, Display{Columns: columns}))), " "); !strings.HasPrefix(got, want) {
			t.Fatalf("at %d columns: %s", columns, got)
		}
	}
}

func TestVerdict(t *testing.T) {
	for _, c := range []struct {
		severities    []Severity
		plain, strict Verdict
	}{
		{nil, Pass, Pass},
		{[]Severity{SeverityWarning}, Pass, Fail},
		{[]Severity{SeverityUnknown}, Unknown, Unknown},
		{[]Severity{SeverityWarning, SeverityUnknown}, Unknown, Fail},
		{[]Severity{SeverityUnknown, SeverityError}, Fail, Fail},
	} {
		var p Pack
		for _, severity := range c.severities {
			p.Flag(Anomaly{Severity: severity})
		}
		plain := p.Verdict()
		p.Strict = true
		if plain != c.plain || p.Verdict() != c.strict {
			t.Errorf("%v: got %s, and %s when strict", c.severities, plain, p.Verdict())
		}
	}
}

func TestEmptyPackHasNoNull(t *testing.T) {
	got := rendered(t, new(Pack).Redact(options).WriteJSON)
	if !json.Valid([]byte(got)) || strings.Contains(got, "null") {
		t.Error(got)
	}
}

func TestMarkdownFenceOutgrowsTheText(t *testing.T) {
	p := &Pack{Trigger: "```` @everyone"}
	if got := rendered(t, p.Redact(options).WriteMarkdown); !strings.Contains(got, "\n``````text\n") || !strings.HasSuffix(got, "\n``````\n") {
		t.Error(got)
	}
}

func TestValues(t *testing.T) {
	secret := strings.Repeat("Zq8", 10)
	for want, value := range map[string]Value{
		"a, b, c, d, e, ... (6 in all)":    List[Name](strings.Fields("a b c d e f")),
		"a; b":                             Join("; ", Name("a"), nil, Name(""), Message{}, Name("b")),
		"%s and b":                         Say("%s and %s", Name("%s"), Name("b")),
		`~/'.cache/uv/it'\''s here'`:       Quoted(Path("/home/mwhitlock/.cache/uv/it's here")),
		"https://example.invalid":          Server("https://me:pw@example.invalid/mcp/key?x=1"),
		"https://example.invalid/acme.git": Repository("https://me:pw@example.invalid/acme.git?x=1"),
		"<dir>":                            Dir("/srv/bank.py"),
		// Clipping first would leave half of the secret.
		strings.Repeat("x", 190) + "<REDACTED>": Name(strings.Repeat("x", 190) + secret),
	} {
		if got := (&Pack{Observed: value, Secrets: []string{secret}}).Redact(options).doc.Observed; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUsageErrorIsRedactedWhoeverPrintsIt(t *testing.T) {
	err := &UsageError{Problem: Say("%s does not exist", Path("/srv/bank/a.py"))}
	if got := err.Error(); got != "<dir>/a.py does not exist" {
		t.Error(got)
	}
}
