package install

import (
	"slices"
	"strings"
	"testing"
)

var someIdentity = "sha256:" + strings.Repeat("0a", 32)

func TestStamps(t *testing.T) {
	for _, text := range []string{
		someIdentity, "runtime " + strings.ToUpper(someIdentity) + "\r\n", someIdentity[7:] + "  -\n",
		`{"runtime": "` + someIdentity + `", "other": "sha256:` + strings.Repeat("1", 64) + `"}`, `{"source": "` + someIdentity + `"}`,
	} {
		if got, err := parseStamp("stamp", text); err != nil || !slices.Equal(got, []string{someIdentity}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, constant := range []string{"acme-runtime\n", "acme runtime 1.0", `{"runtime": "acme"}`, `{"schema": 1}`} {
		if got, err := parseStamp("stamp", constant); err != nil || got != nil {
			t.Errorf("%q: got %v, %v", constant, got, err)
		}
	}
	for _, damaged := range []string{"", "\x00\x00", `{"runtime": "`, `{"runtime": ""}`, `{"runtime": 1}`, `["a`, someIdentity[:40], someIdentity + "0"} {
		if _, err := parseStamp("stamp", damaged); err == nil {
			t.Errorf("%q is accepted", damaged)
		}
	}
}

func FuzzStamp(f *testing.F) {
	for _, seed := range []string{someIdentity, `{"runtime": "acme", "schema": 8}`, "sha256:"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Identities reach the pack, so nothing else of the file may.
		identities, err := parseStamp("stamp", text)
		for _, identity := range identities {
			if digest, ok := strings.CutPrefix(identity, "sha256:"); err != nil || !ok || len(digest) != 64 || strings.Trim(digest, "0123456789abcdef") != "" {
				t.Fatalf("got %q, %v", identity, err)
			}
		}
	})
}
