package redact

import "strings"

// indexAny returns where the first of chars is from text[from] on, or the end of text.
func indexAny(text string, from int, chars string) int {
	if found := strings.IndexAny(text[from:], chars); found >= 0 {
		return from + found
	}
	return len(text)
}

// indexFrom is indexAny for one string.
func indexFrom(text string, from int, wanted string) int {
	if found := strings.Index(text[from:], wanted); found >= 0 {
		return from + found
	}
	return len(text)
}

func startsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[0]) >= 0
}
func firstWord(text string) string      { return text[:indexAny(text, 0, " \t")] }
func skipSpaces(text string, i int) int { return len(text) - len(strings.TrimLeft(text[i:], " \t")) }

func cutLastWord(text string) (before, word string) {
	text = strings.TrimRight(text, " \t")
	start := strings.LastIndexAny(text, " \t") + 1
	return text[:start], text[start:]
}

func isNameByte(c byte) bool { return isAlnum(c) || c == '_' || c == '-' || c == '.' }

func nameEnd(text string, i int) int {
	for i < len(text) && isNameByte(text[i]) {
		i++
	}
	return i
}

// quoteAt returns the quote that opens at text[i], with the backslashes that
// each layer of JSON has put before it.
func quoteAt(text string, i int) string {
	const mostBackslashes = 7
	rest := text[i:min(len(text), i+mostBackslashes+1)]
	for _, quote := range []string{`"""`, `'''`, "&quot;"} {
		if strings.HasPrefix(rest, quote) {
			return quote
		}
	}
	if unescaped := strings.TrimLeft(rest, `\`); startsWithAny(unescaped, "\"'`") {
		return rest[:len(rest)-len(unescaped)+1]
	}
	return ""
}

func isTriple(quote string) bool { return quote == `"""` || quote == `'''` }

// closingQuote steps over escaped quotes, and over the doubled ones of SQL and YAML.
func closingQuote(text string, i int, quote string) int {
	for ; i < len(text); i++ {
		switch {
		case len(quote) == 1 && strings.HasPrefix(text[i:], quote) && strings.HasPrefix(text[i+1:], quote):
			i++
		case strings.HasPrefix(text[i:], quote):
			return i
		case text[i] == '\\':
			i++
		}
	}
	return len(text)
}
