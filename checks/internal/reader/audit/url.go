package audit

import (
	"net/url"
	"strings"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
	"selfcheck/redact"
)

// urlSecret is a part of a URL that holds a secret.
type urlSecret struct {
	// label names the part, and is empty for a parameter, which has a key.
	label, key string
	text       string
	pieces     []string
}

func isURL(text string) bool {
	scheme, _, ok := strings.Cut(text, "://")
	return ok && madeOf(scheme, "+-.:") && !strings.ContainsAny(text, " \t\n")
}

func secretsInURL(text string, depth int) []string {
	var found []string
	for _, p := range urlSecrets(text, depth) {
		found = append(found, p.pieces...)
		if plain, err := url.PathUnescape(p.text); err == nil {
			found = append(found, plain)
		}
		found = append(found, p.text)
	}
	// The address of a webhook is the credential, however tame it looks.
	address, _, _ := strings.Cut(text, "?")
	if len(found) == 0 && !strings.ContainsAny(address, "@"+hole) && redact.HoldsSecret(address) {
		found = append(found, text)
	}
	return found
}

// urlSecrets takes a URL apart by hand, because net/url refuses the unescaped
// passwords and the references that configs hold.
func urlSecrets(text string, depth int) []urlSecret {
	scheme, rest, ok := strings.Cut(text, "://")
	if !ok {
		rest = text
	} else if strings.HasSuffix(scheme, "file") || strings.HasPrefix(scheme, "sqlite") {
		return nil
	}
	var found []urlSecret
	check := func(label, key, value string) {
		meaning := key
		if words.In(strings.ToLower(key), "key sig signature") {
			meaning = "token"
		}
		if pieces := secretsIn(meaning, value, depth+1); len(pieces) > 0 {
			found = append(found, urlSecret{label, key, value, pieces})
		}
	}

	// A reference may stand for the port.
	at, _ := secret.UserInfoEnd(strings.ReplaceAll(rest, hole, strings.Repeat("0", len(hole))))
	user, password, _ := strings.Cut(rest[:max(at, 0)], ":")
	rest = rest[at+1:]
	check("user info", "user", user)
	check("user info", "password", password)

	address, parameters := rest, ""
	if i := strings.IndexAny(rest, "?#;"); i >= 0 {
		address, parameters = rest[:i], rest[i+1:]
	}
	_, route, _ := strings.Cut(withoutDigest(address), "/")
	previous := ""
	for step := range strings.SplitSeq(route, "/") {
		stem, _, _ := strings.Cut(step, ".")
		if !words.IsHex(stem) || !words.In(previous, "commit commits blob tree raw archive") {
			check("path", "segment", step)
		}
		previous = step
	}

	for parameter := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return strings.ContainsRune("&;#?", r) }) {
		if key, value, ok := strings.Cut(parameter, "="); ok && isName(key) {
			check("", key, value)
		} else {
			check("query", "", parameter)
		}
	}
	return found
}
