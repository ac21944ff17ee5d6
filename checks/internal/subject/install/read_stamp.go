package install

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// ReadStamp reads the "runtime" of a JSON object, else any identity in the text.
func ReadStamp(fsys *files.FS, file string) *Stamp {
	s := &Stamp{File: file}
	var text string
	if text, s.Err = fsys.ReadText(file); s.Err == nil {
		s.Identities, s.Err = parseStamp(file, text)
	}
	return s
}

func parseStamp(file, text string) ([]string, error) {
	damaged := &files.SyntaxError{Path: file, Want: "a whole sha256: identity, a name, or valid JSON that holds one"}
	var object struct{ Runtime *string }
	text = strings.ToLower(strings.TrimSpace(text))
	isObject := strings.HasPrefix(text, "{")
	if isObject && json.Unmarshal([]byte(text), &object) != nil {
		return nil, damaged
	} else if object.Runtime != nil {
		text, isObject = strings.ToLower(*object.Runtime), false
	}
	// sha256sum writes the digest with no prefix.
	text = regexp.MustCompile(`^[0-9a-f]{64}\b`).ReplaceAllString(text, "sha256:$0")
	identities := regexp.MustCompile(`sha256:[0-9a-f]{64}\b`).FindAllString(text, -1)
	isName := regexp.MustCompile(`^"?\w[\w .:@/=+-]*"?$`).MatchString(text)
	isConstant := (isObject || isName) && !strings.Contains(text, "sha256")
	if identities == nil && !isConstant {
		return nil, damaged
	}
	return identities, nil
}

// venvStamp returns the stamp that a profile says this distribution's installer keeps.
func venvStamp(r *core.Readers, stamps map[string]string, d *Distribution) string {
	for distribution, name := range stamps {
		if stamp := filepath.Join(d.Interpreter.Prefix, name); pyname.Same(distribution, d.Dist.Name) && r.Files.Exists(stamp) {
			return stamp
		}
	}
	return ""
}
