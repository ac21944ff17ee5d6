// Package refresh reads what can prove that a refresh took: fingerprints of
// stored values, and the pack that was kept from before.
package refresh

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"selfcheck/internal/files"
)

// A Fingerprint is 16 bits of a digest of one JSON value: enough to see a
// change, and too few to reveal a secret.
type Fingerprint struct {
	File, Pointer string
	// Digest is empty when the value is absent or empty, or Err is set.
	Digest string
	Absent bool
	Err    error
}

// ReadFingerprint reads a JSON file, or the last line of a JSON Lines file.
func ReadFingerprint(fsys *files.FS, file, pointer string) Fingerprint {
	text, err := fsys.ReadText(file)
	if err != nil {
		return Fingerprint{File: file, Pointer: pointer, Err: err}
	}
	return fingerprintOf(file, text, pointer)
}

func fingerprintOf(file, text, pointer string) Fingerprint {
	f := Fingerprint{File: file, Pointer: pointer}
	if text = strings.TrimRight(text, " \t\r\n"); text == "" {
		f.Absent = true
		return f
	}
	record := text
	if !json.Valid([]byte(record)) {
		record = text[strings.LastIndexByte(text, '\n')+1:]
	}
	if !json.Valid([]byte(record)) {
		f.Err = &files.SyntaxError{Path: file, Line: strings.Count(text, "\n") + 1, Want: "valid JSON"}
		return f
	}
	var document any
	decoder := json.NewDecoder(strings.NewReader(record))
	decoder.UseNumber()
	f.Err = decoder.Decode(&document)
	value, found := lookUp(document, pointer)
	// Encoding it again takes the layout and the order of keys out of the digest.
	canonical, _ := json.Marshal(value)
	f.Absent = !found
	if !slices.Contains([]string{"null", `""`, "{}", "[]"}, string(canonical)) {
		sum := sha256.Sum256(canonical)
		f.Digest = hex.EncodeToString(sum[:2])
	}
	return f
}

// lookUp follows a pointer as RFC 6901 defines it.
func lookUp(value any, pointer string) (_ any, found bool) {
	for _, token := range strings.Split(pointer, "/")[1:] {
		found = false
		switch holder := value.(type) {
		case map[string]any:
			value, found = holder[strings.NewReplacer("~1", "/", "~0", "~").Replace(token)]
		case []any:
			if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(holder) {
				value, found = holder[i], true
			}
		}
		if !found {
			return nil, false
		}
	}
	return value, true
}
