package mcpconfig

import (
	"slices"
	"strconv"
	"strings"

	"selfcheck/redact"
)

func isAlphanumeric(r rune) bool { return isLower(r) || isUpper(r) || isDigit(r) }
func isLower(r rune) bool        { return 'a' <= r && r <= 'z' }
func isUpper(r rune) bool        { return 'A' <= r && r <= 'Z' }
func isDigit(r rune) bool        { return '0' <= r && r <= '9' }

// madeOf reports whether text has nothing but letters, digits and the extra characters.
func madeOf(text, extra string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(extra, r) })
}

func isIdentifier(text string) bool { return madeOf(text, "_") && !isDigit(rune(text[0])) }

// isName reports whether text is fit to be shown as a name.
func isName(text string) bool {
	const longest = 64
	return len(text) <= longest && madeOf(text, "_-.") && !isDigit(rune(text[0])) && !looksRandom(text) && !redact.HoldsSecret(text)
}

func shownName(name string, number int) string {
	if isName(name) {
		return name
	}
	return "#" + strconv.Itoa(number)
}

// words splits a name at punctuation and at the humps of camel case, in lower case.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if isUpper(r) && isLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = r; !isAlphanumeric(r) {
			r = ' '
		}
		spaced.WriteRune(r)
	}
	return strings.Fields(strings.ToLower(spaced.String()))
}

// oneOf reports whether word is in a list that is separated by spaces.
func oneOf(word, list string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}

func hasWord(name, list string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return oneOf(word, list) })
}

func endsInWord(name, list string) bool {
	all := words(name)
	return len(all) > 0 && oneOf(all[len(all)-1], list)
}

// isSensitive reports whether a name says that its value is a secret, and not
// a setting about one, as AUTH_MODE and --no-auth are.
func isSensitive(name string) bool {
	const (
		switches = "no use skip enable disable allow require with without max min num"
		settings = "type mode method scheme strategy provider backend store storage name names prefix env var variable " +
			"url uri endpoint host port domain server issuer audience realm scope scopes region user username algorithm format " +
			"ttl timeout expiry lifetime interval seconds ms limit count budget length size enabled disabled required " +
			"field column command cmd helper source version id"
	)
	all := words(name)
	return len(all) > 0 && !oneOf(all[0], switches) && !oneOf(all[len(all)-1], settings) && redact.SecretName(name)
}
