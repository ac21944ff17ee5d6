package services

import (
	"strconv"
	"strings"
)

const blanks = " \t\r\n"

// An unescaper reads the escape at the start of text, inside the given quote or 0.
type unescaper func(text string, quote byte) (meaning, rest string)

// A word has its quotes and escapes removed. raw is as it was written.
type word struct{ text, raw string }

// splitWords splits a line in which only blanks, quotes and backslashes are special,
// so that a shell's parser would misread it. closed is false if a quote is left open.
func splitWords(line string, unescape unescaper) (words []word, closed bool) {
	var quote byte
	for line = strings.TrimLeft(line, blanks); line != ""; line = strings.TrimLeft(line, blanks) {
		var text strings.Builder
		start := line
		for line != "" && (quote != 0 || !strings.Contains(blanks, line[:1])) {
			piece, rest := line[:1], line[1:]
			switch c := line[0]; {
			case c == '\\' && rest != "":
				piece, rest = unescape(line, quote)
			case quote != 0 && c == quote:
				piece, quote = "", 0
			case quote == 0 && (c == '"' || c == '\''):
				piece, quote = "", c
			}
			text.WriteString(piece)
			line = rest
		}
		words = append(words, word{text.String(), start[:len(start)-len(line)]})
	}
	return words, quote == 0
}

func texts(words []word) []string {
	var all []string
	for _, w := range words {
		all = append(all, w.text)
	}
	return all
}

// unescapeC is systemd's rule in a unit: C's escapes and \s, in any quotes. An unknown one stays.
func unescapeC(text string, _ byte) (meaning, rest string) {
	switch text[1] {
	case 's':
		return " ", text[2:]
	case '"', '\'':
		return text[1:2], text[2:]
	}
	value, multibyte, rest, err := strconv.UnquoteChar(text, 0)
	switch {
	case err != nil:
		return text[:2], text[2:]
	case multibyte:
		return string(value), rest
	}
	return string([]byte{byte(value)}), rest
}

// unescapeAny is systemd's rule in the value of a variable.
func unescapeAny(text string, _ byte) (meaning, rest string) { return text[1:2], text[2:] }

// unescapeShlex is the rule of Python's shlex.split.
func unescapeShlex(text string, quote byte) (meaning, rest string) {
	escapesInQuotes := quote == '"' && (text[1] == '"' || text[1] == '\\')
	if quote == 0 || escapesInQuotes {
		return text[1:2], text[2:]
	}
	return text[:1], text[1:]
}

// splitLines also ends a line at a lone CR, as systemd and Python do.
func splitLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}
