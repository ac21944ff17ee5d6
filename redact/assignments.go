package redact

import (
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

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
		start, assigned := valueStart(text, nameStart, i)
		if !assigned || !secret.PossibleName(name) && (!startsEscape(text, nameStart) || !secret.PossibleName(name[1:])) {
			continue
		}
		start, end := valueSpan(text, nameStart, name, start)
		if value := text[start:end]; !isOpenValue(value) {
			out.WriteString(text[done:start] + Mask)
			done, i = end, end-1
		}
	}
	return out.String() + text[done:]
}

func startsEscape(text string, i int) bool { return i > 0 && text[i-1] == '\\' }

// valueStart steps over what joins the name in text[nameStart:i] to its value.
func valueStart(text string, nameStart, i int) (start int, assigned bool) {
	name := text[nameStart:i]
	afterName := strings.TrimLeft(text[i:], `\"']`)
	rest := strings.TrimLeft(afterName, " \t")
	switch {
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, ":="):
		rest = rest[2:]
	case strings.HasPrefix(rest, "%3D"), strings.HasPrefix(rest, "%3d"):
		rest = rest[3:]
	case strings.HasPrefix(rest, ",") && opensPair(text[:nameStart]):
		rest = rest[1:]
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

// opensPair reports whether a name starts a printed tuple, as in a list of headers.
func opensPair(before string) bool {
	return slices.ContainsFunc([]string{`("`, `('`, `(b'`}, func(opening string) bool { return strings.HasSuffix(before, opening) })
}

func valueSpan(text string, nameStart int, name string, start int) (int, int) {
	if strings.HasPrefix(text[start:], "b'") {
		start++
	}
	for _, quote := range []string{`"`, `'`, `\"`} {
		if strings.HasPrefix(text[start:], quote) {
			start += len(quote)
			return start, closingQuote(text, start, quote)
		}
	}
	end := wordEnd(text, start)
	first, next := lower(text[start:end]), len(text)-len(strings.TrimLeft(text[end:], " "))
	switch authorization := strings.HasSuffix(lower(name), "authorization"); {
	case strings.HasSuffix(lower(name), "cookie"), authorization && words.In(first, "digest oauth"):
		return start, len(text)
	case next > end && words.In(first, "bearer basic token bot apikey"):
		return next, wordEnd(text, next)
	case authorization && isPlainWords(first) && !isOpenValue(first): // a scheme of the service's own
		return start, wordEnd(text, next)
	case nameStart > 0 && text[nameStart-1] == ';' && !strings.Contains(first, ";") && !isOpenValue(text[start:end]):
		// In a connection string, a value may hold spaces.
		return start, end + max(0, strings.IndexByte(text[end:], ';'))
	}
	return start, end
}

func wordEnd(text string, start int) int {
	if length := strings.IndexAny(text[start:], " \t"); length >= 0 {
		return start + length
	}
	return len(text)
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
	return value == "" || value == Mask || strings.HasPrefix(value, Mask+";") || words.In(lower(value), "true false none null") ||
		value[0] == '$' && reference().MatchString(value)
}

// SecretValues returns the values of the variables whose names suggest a
// secret, and the password of a URL under any name. A path is left out: it says
// where a secret is, and other evidence may lie there too.
func SecretValues(variables map[string]string) []string {
	var secrets []string
	for name, value := range variables {
		if secret.PossibleName(name) && !isOpenValue(value) && (!isAbsolute(value) || !files.Exists(value)) {
			secrets = append(secrets, value)
		}
		for _, span := range urlSpans(value) {
			// A password such as postgres is also a word that a pack needs.
			if user, password, _ := strings.Cut(splitURL(value[span[0]:span[1]]).user, ":"); password != "" && password != user {
				secrets = append(secrets, password)
			}
		}
	}
	return secrets
}
