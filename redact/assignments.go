package redact

import (
	"slices"
	"strings"

	"selfcheck/internal/files"
)

const (
	secretWords = "key pass pwd pw passwd passphrase credential credentials creds auth authorization " +
		"cookie dsn pat bearer signature sig jwt secrets"
	// After a secret word, these say that the value is only about the secret.
	aboutWords = "file files path dir directory url uri name names env var type mode method error sock socket limit count " +
		"length size timeout ttl enabled required helper provider backend store endpoint host port user username " +
		"header format expiry expires py pyc go js ts json toml yaml yml pem mcp server service"
)

var (
	secretEndings = []string{"token", "secret", "password", "apikey", "secretkey", "accesskey", "privatekey"}
	secretCues    = []string{"key", "token", "secret", "pas", "pw", "cred", "auth", "cookie", "dsn", "pat", "bearer", "sig", "jwt"}
)

// SecretName reports whether the name of a variable, flag, header or key
// suggests that its value is a secret.
func SecretName(name string) bool {
	if !containsAny(lower(name), secretCues) || name == "PWD" {
		return false
	}
	words := splitWords(name)
	return len(words) > 0 && !among(words[len(words)-1], aboutWords) && slices.ContainsFunc(words, func(word string) bool {
		return among(word, secretWords) ||
			slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	})
}

// splitWords parts snake, kebab and camel case.
func splitWords(name string) []string {
	var words []string
	start := 0
	for i := 0; i <= len(name); i++ {
		gap := i == len(name) || !isLetter(name[i])
		if hump := !gap && i > 0 && name[i] < 'a' && name[i-1] >= 'a'; !gap && !hump {
			continue
		}
		if i > start {
			words = append(words, lower(name[start:i]))
		}
		if start = i; gap {
			start++
		}
	}
	return words
}

// maskAssignments hides the value in name=value, "name": "value" and
// --name value, where the name suggests a secret.
func maskAssignments(text string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(text); i++ {
		nameStart := i
		for i < len(text) && (isAlnum(text[i]) || text[i] == '_' || text[i] == '-' || text[i] == '.') {
			i++
		}
		if i == nameStart {
			continue
		}
		name := text[nameStart:i]
		start, assigned := valueStart(text, name, i)
		if !assigned || !SecretName(name) && !(startsEscape(text, nameStart) && SecretName(name[1:])) {
			continue
		}
		start, end := valueSpan(text, name, start)
		if value := text[start:end]; !isOpenValue(value) {
			out.WriteString(text[done:start] + Mask)
			done, i = end, end-1
		}
	}
	return out.String() + text[done:]
}

func startsEscape(text string, i int) bool { return i > 0 && text[i-1] == '\\' }

// valueStart steps over what joins a name, ending at i, to its value.
func valueStart(text, name string, i int) (start int, assigned bool) {
	afterName := strings.TrimLeft(text[i:], `\"']`)
	rest := strings.TrimLeft(afterName, " \t")
	switch {
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, ":="):
		rest = rest[2:]
	case strings.HasPrefix(rest, "::"), strings.HasPrefix(rest, "://"):
		return 0, false
	case strings.HasPrefix(rest, "="):
		// In NAME= other, the value is empty.
		if rest == afterName && strings.HasPrefix(rest, "= ") {
			return 0, false
		}
		rest = rest[1:]
	case strings.HasPrefix(rest, ":") && name != "PASS":
		rest = rest[1:]
	case name[0] == '-' && (rest != afterName || strings.HasPrefix(rest, ",")):
		// A comma joins them in a printed argument list.
		rest = strings.TrimLeft(strings.TrimPrefix(rest, ","), " ")
		if strings.HasPrefix(strings.TrimLeft(rest, `"'`), "--") {
			return 0, false
		}
	default:
		return 0, false
	}
	return len(text) - len(strings.TrimLeft(rest, " \t")), true
}

func valueSpan(text, name string, start int) (int, int) {
	for _, quote := range []string{`"`, `'`, `\"`} {
		if strings.HasPrefix(text[start:], quote) {
			start += len(quote)
			return start, closingQuote(text, start, quote)
		}
	}
	if strings.HasSuffix(lower(name), "cookie") {
		return start, len(text)
	}
	if scheme, _, ok := strings.Cut(text[start:min(start+8, len(text))], " "); ok && among(lower(scheme), "bearer basic token bot apikey") {
		start = len(text) - len(strings.TrimLeft(text[start+len(scheme):], " "))
	}
	if length := strings.IndexAny(text[start:], " \t"); length >= 0 {
		return start, start + length
	}
	return start, len(text)
}

func closingQuote(text string, i int, quote string) int {
	for ; i < len(text); i++ {
		if strings.HasPrefix(text[i:], quote) {
			return i
		}
		if text[i] == '\\' {
			i++
		}
	}
	return len(text)
}

var reference = lazy(`^\$(?:[A-Z_][A-Z0-9_]*|\{[\w:]+\})$`)

// isOpenValue reports whether a value under a secret name hides nothing.
func isOpenValue(value string) bool {
	value = strings.TrimRight(value, `"',;)`)
	return value == "" || value == Mask || among(lower(value), "true false none null") ||
		value[0] == '$' && reference().MatchString(value)
}

// SecretValues returns the values of the variables whose names suggest a
// secret. A path is left out: it says where a secret is, and other evidence may
// lie there too.
func SecretValues(variables map[string]string) []string {
	var secrets []string
	for name, value := range variables {
		if SecretName(name) && !isOpenValue(value) && (!isAbsolute(value) || !files.Exists(value)) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}
