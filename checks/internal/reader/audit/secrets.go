package audit

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
	"selfcheck/redact"
)

// maxNesting bounds the search through JSON in a URL in a command line and so on.
const maxNesting = 5

// Secrets hands each secret on, once, as soon as it is met, so that a pack that is cut short still hides it.
type Secrets struct {
	hide func(secrets ...string)
	seen map[string]bool
}

// NewSecrets returns a set that gives what it finds to hide.
func NewSecrets(hide func(secrets ...string)) *Secrets {
	return &Secrets{hide: hide, seen: map[string]bool{}}
}

// AddFrom adds the secrets in a value, and reports whether it has any.
func (s *Secrets) AddFrom(name, value string) bool {
	found := secretsIn(name, value, 0)
	if len(found) == 0 {
		return false
	}
	// Scrubbing anything shorter would eat the report and protect nothing.
	const shortest = 4
	for _, text := range found {
		// Taken for a path, a secret is cleaned, and only its last step may be shown.
		if strings.Contains(text, "/") && !strings.ContainsAny(text, " :") {
			found = append(found, path.Clean(text), path.Base(text))
		}
	}
	for _, text := range append(found, strings.TrimSpace(value)) {
		if len(text) >= shortest && !strings.Contains(text, hole) && !s.seen[text] {
			s.seen[text] = true
			s.hide(text)
		}
	}
	return true
}

// secretsIn returns the parts of a literal that are secret.
func secretsIn(name, text string, depth int) []string {
	text = strings.TrimSpace(text)
	if credential := withoutScheme(text); credential != text {
		if secret.LikelyName(name) || strings.HasPrefix(text, "Bearer ") {
			name = "token"
		}
		text = credential
	}
	switch {
	case text == "", text == hole, isPlaceholder(text), isMode(text):
		return nil
	case depth > maxNesting:
		return secretsInWord(name, text)
	case (text[0] == '{' || text[0] == '[') && json.Valid([]byte(text)):
		return secretsInJSON(name, text, depth+1)
	case isURL(text):
		return secretsInURL(text, depth+1)
	case isPath(name, text):
		return slices.DeleteFunc(strings.Split(text, "/"), func(step string) bool {
			return strings.Contains(step, "@") || !redact.HoldsSecret(step)
		})
	case !strings.ContainsAny(strings.TrimRight(text, "="), " \t\n;="):
		return secretsInWord(name, text)
	}
	found := secretsInLine(text, depth+1)
	if strings.Contains(text, hole) {
		return found
	}
	if secret.LikelyName(name) || len(found) == 0 && redact.HoldsSecret(text) {
		found = append(found, text)
	}
	return found
}

func secretsInWord(name, word string) []string {
	if strings.Contains(word, hole) {
		// The name is answered by the reference, so what is left must stand out by itself.
		var found []string
		for piece := range strings.SplitSeq(word, hole) {
			found = append(found, secretsInWord("", strings.Trim(piece, ":@/-_.,"))...)
		}
		return found
	}
	identifies := words.AnyIn(name, "commit rev revision ref sha sha1 sha256 digest hash checksum version tag id uuid tenant")
	switch {
	case secret.LikelyName(name):
		if words.IsNumber(word) && words.AnyIn(name, "tokens keys") {
			return nil
		}
	case redact.HoldsSecret(word):
	case identifies && (words.IsHex(word) || words.IsUUID(word)):
		return nil
	case isCommit(word) && (name == "" || name[0] == '-'):
		return nil
	case !secret.LikelyKey(withoutDigest(word)) && !looksLikePassword(withoutDigest(word)):
		return nil
	}
	found := []string{word}
	if _, password, ok := strings.Cut(word, ":"); ok {
		if at := strings.LastIndex(password, "@"); at > 0 {
			password = password[:at]
		}
		found = append(found, password)
	}
	return found
}

// secretsInLine reads text as a command line or a connection string.
func secretsInLine(text string, depth int) []string {
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;"'`, r) })
	var found []string
	previous := ""
	for _, arg := range splitArguments(fields) {
		if previous == "Bearer" || strings.HasSuffix(previous, "=") && secret.LikelyName(previous) {
			arg.meaning = "token"
		}
		previous = fields[arg.position-1]
		found = append(found, secretsIn(arg.meaning, arg.value, depth)...)
	}
	return found
}

func secretsInJSON(name, text string, depth int) []string {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // the text was found valid
	return secretsInDecoded(name, value, depth)
}

// secretsInDecoded judges each scalar by the key that is nearest to it.
func secretsInDecoded(name string, value any, depth int) []string {
	var found []string
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, secretsInDecoded(key, value[key], depth)...)
		}
	case []any:
		for _, item := range value {
			found = append(found, secretsInDecoded(name, item, depth)...)
		}
	default:
		found = secretsIn(name, fmt.Sprint(value), depth)
	}
	return found
}
