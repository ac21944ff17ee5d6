package audit

import (
	"strconv"
	"strings"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
	"selfcheck/redact"
)

// madeOf reports whether text has nothing but letters, digits and the extra characters.
func madeOf(text, extra string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !words.IsAlphanumeric(r) && !strings.ContainsRune(extra, r) })
}

func isIdentifier(text string) bool { return madeOf(text, "_") && !words.IsDigit(rune(text[0])) }

// isName reports whether text is fit to be shown as a name.
func isName(text string) bool {
	const longest = 64
	wellFormed := len(text) <= longest && madeOf(text, "_-.") && !words.IsDigit(rune(text[0]))
	return wellFormed && !secret.LikelyKey(text) && !redact.HoldsSecret(text)
}

// ShownName returns a name that is fit to be shown, or else "#number".
func ShownName(name string, number int) string {
	if isName(name) {
		return name
	}
	return "#" + strconv.Itoa(number)
}
