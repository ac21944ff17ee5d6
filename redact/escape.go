package redact

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"selfcheck/internal/memo"
)

// escape spells out what could forge a line, move the cursor or reorder text.
func escape(text string, keepTabs bool) string {
	if isPrintableASCII(text) {
		return text
	}
	var out strings.Builder
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		invalid, isKeptTab := c == utf8.RuneError && size == 1, c == '\t' && keepTabs
		if invalid || !unicode.IsGraphic(c) && !isKeptTab {
			quoted := strconv.QuoteToASCII(text[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// undisguise drops what would hide a secret or a path from the patterns: colour
// sequences, which part a key from its value, and JSON's optional escape of a slash.
func undisguise(text string) string {
	if strings.Contains(text, "\x1b[") {
		text = colour().ReplaceAllString(text, "")
	}
	if strings.Count(text, `\/`) > 1 {
		text = escapedSlash().ReplaceAllString(text, "/")
	}
	return text
}

var (
	colour       = memo.Pattern(`\x1b\[[0-9;]*m`)
	escapedSlash = memo.Pattern(`\\+/`)
)

// startsWord reports whether no letter or digit comes just before text[i],
// counting a spelled-out control character as none.
func startsWord(text string, i int) bool {
	if i == 0 || !isAlnum(text[i-1]) {
		return true
	}
	afterLetterEscape := i >= 2 && text[i-2] == '\\' && strings.IndexByte("abfnrtv", text[i-1]) >= 0
	afterByteEscape := i >= 4 && text[i-4:i-2] == `\x`
	afterRuneEscape := i >= 6 && text[i-6:i-4] == `\u`
	return afterLetterEscape || afterByteEscape || afterRuneEscape
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

// lower folds ASCII only, so that offsets in the result hold in text.
func lower(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if c >= 'A' && c <= 'Z' {
			folded[i] = c | 0x20
		}
	}
	return string(folded)
}
