package refresh

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"selfcheck/internal/files"
)

// storedPack is a pack in its first form. Never regenerate it; store a later form beside it.
const storedPack = "testdata/baseline-1.json"

func TestStoredPackStaysReadable(t *testing.T) {
	b, err := ReadBaseline(files.Host(), storedPack)
	if err != nil {
		t.Fatal(err)
	}
	started, _ := time.Parse(time.RFC3339, "2026-12-25T19:26:26Z")
	if !b.Is(43, started.Add(time.Second)) || b.Is(43, started.Add(time.Hour)) || b.Taken.Before(started) ||
		!slices.Equal(b.Objects, []Record{{Name: "acme:agent.adapter", Value: "0x7f3eed8121d0"}}) ||
		!slices.Equal(b.Fingerprints, []Record{{Name: "/cache/key", Value: "de5f", File: "ledger.jsonl"}}) {
		t.Errorf("got %+v", b)
	}
	// The digest must stay as well, or an unchanged value would pass for a new one.
	if f := fingerprintOf("ledger.jsonl", `{"cache": {"key": "first"}}`, "/cache/key"); f.Digest != b.Fingerprints[0].Value {
		t.Errorf("got %+v", f)
	}
}

func TestRedactedNames(t *testing.T) {
	r := Record{Name: "acme:<REDACTED>.adapter"}
	if r.Unredacted() || !r.Names("acme:jdoe.adapter") || r.Names("acme:jdoe.cache") {
		t.Error("a redacted part must stand for any text, and the rest for itself")
	}
}

func TestFingerprintsAreOfValues(t *testing.T) {
	want := fingerprintOf("f", `{"a":{"x":1,"y":"é"}}`, "/a").Digest
	for text, pointer := range map[string]string{
		"{\r\n \"a\": {\"y\": \"\\u00e9\", \"x\": 1}\r\n}\r\n":   "/a",
		"{\"a\":0}\nnot json\n{\"a\":{\"x\":1,\"y\":\"é\"}}\n\n": "/a",
		`{"a/b~":[0,{"x":1,"y":"é"}]}`:                           "/a~1b~0/1",
	} {
		if f := fingerprintOf("f", text, pointer); f.Digest != want || want == "" {
			t.Errorf("%q: got %+v, want %s", text, f, want)
		}
	}
	if fingerprintOf("f", `[9007199254740992]`, "/0").Digest == fingerprintOf("f", `[9007199254740993]`, "/0").Digest {
		t.Error("large numbers are rounded")
	}
}

func FuzzBaseline(f *testing.F) {
	stored, err := os.ReadFile(storedPack)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(stored))
	f.Add(`{"schema":1,"evidence":[{"key":"pid","value":"1"},{"key":"started","value":"2026-01-01T00:00:00Z"},{"key":"object","value":"a:<b>: c at 0x1"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parseBaseline("f", text)
		if _, located := errors.AsType[*files.SyntaxError](err); located {
			return
		}
		if err != nil || b.PID < 1 || !b.Is(b.PID, b.Started) {
			t.Fatalf("got %+v, %v", b, err)
		}
		for _, r := range slices.Concat(b.Objects, b.Fingerprints) {
			if !r.Names(r.Name) || r.Value == "" {
				t.Errorf("got %+v", r)
			}
		}
	})
}

func FuzzFingerprint(f *testing.F) {
	f.Add("{\"a\":1}\n{\"a\":[{\"b/\":\"c\"}]}\n", "/a/0/b~1")
	f.Add(`{"":null}`, "/")
	f.Add(`[1e999]`, "/-1")
	digest := regexp.MustCompile(`^([0-9a-f]{4})?$`)
	f.Fuzz(func(t *testing.T, text, pointer string) {
		got := fingerprintOf("f", text, pointer)
		if !digest.MatchString(got.Digest) || got.Digest != "" && (got.Absent || got.Err != nil) {
			t.Errorf("got %+v", got)
		}
		if again := fingerprintOf("f", text+"\r\n", pointer); again.Digest != got.Digest {
			t.Errorf("a line end turns %s into %s", got.Digest, again.Digest)
		}
	})
}
