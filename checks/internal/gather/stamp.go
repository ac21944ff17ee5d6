package gather

import (
	"encoding/json"
	"regexp"
	"strings"

	"selfcheck/internal/files"
)

// A Stamp is a file in which an installer noted which source it installed.
type Stamp struct {
	File string
	// Identities is empty for a stamp that holds a constant name.
	Identities []string
	Err        error
}

// ReadStamp reads the "runtime" of a JSON object, else any identity in the text.
func ReadStamp(file string) *Stamp {
	text, err := files.ReadText(file)
	s := &Stamp{File: file, Err: err}
	var object struct{ Runtime *string }
	switch text = strings.TrimSpace(text); {
	case err != nil:
	case text == "", text[0] == '{' && json.Unmarshal([]byte(text), &object) != nil:
		s.Err = &files.SyntaxError{Path: file, Want: "an identity, or valid JSON that holds one"}
	case object.Runtime != nil:
		text = *object.Runtime
	}
	text = strings.ToLower(text)
	s.Identities = regexp.MustCompile(`sha256:[0-9a-f]{64}\b`).FindAllString(text, -1)
	if s.Err == nil && len(s.Identities) == 0 && strings.Contains(text, "sha256:") {
		s.Err = &files.SyntaxError{Path: file, Want: "a whole sha256: identity"}
	}
	return s
}
