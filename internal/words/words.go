// Package words splits names into words, and looks words up in lists. A list is
// one string, which can be a constant and so costs nothing at start-up.
package words

import (
	"slices"
	"strings"
)

// In reports whether word is in a list that is separated by white space.
// Redaction asks for each word of a log, so the list is searched and not split.
func In(word, list string) bool {
	if word == "" || strings.ContainsFunc(word, isSpace) {
		return false
	}
	for from := 0; ; {
		found := strings.Index(list[from:], word)
		if found < 0 {
			return false
		}
		start, end := from+found, from+found+len(word)
		startsWord := start == 0 || isSpace(rune(list[start-1]))
		endsWord := end == len(list) || isSpace(rune(list[end]))
		if startsWord && endsWord {
			return true
		}
		from = start + 1
	}
}

func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

// Split parts a name at punctuation and at the humps of camel case. The words
// are ASCII letters and digits, in lower case.
func Split(name string) []string {
	var all []string
	for run := range strings.FieldsFuncSeq(name, func(r rune) bool { return !IsAlphanumeric(r) }) {
		start := 0
		for i := 1; i <= len(run); i++ {
			if i == len(run) || IsLower(rune(run[i-1])) && IsUpper(rune(run[i])) {
				all = append(all, strings.ToLower(run[start:i]))
				start = i
			}
		}
	}
	return all
}

// AnyIn reports whether a word of name is in the list.
func AnyIn(name, list string) bool {
	return slices.ContainsFunc(Split(name), func(word string) bool { return In(word, list) })
}

// LastIn reports whether the last word of name is in the list.
func LastIn(name, list string) bool {
	all := Split(name)
	return len(all) > 0 && In(all[len(all)-1], list)
}

// These know only ASCII.

func IsAlphanumeric(r rune) bool { return IsLower(r) || IsUpper(r) || IsDigit(r) }
func IsLower(r rune) bool        { return 'a' <= r && r <= 'z' }
func IsUpper(r rune) bool        { return 'A' <= r && r <= 'Z' }
func IsDigit(r rune) bool        { return '0' <= r && r <= '9' }

func IsNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
func IsHex(text string) bool    { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }

func IsUUID(text string) bool {
	const length = 36
	return len(text) == length && strings.Count(text, "-") == 4 && IsHex(strings.ReplaceAll(text, "-", ""))
}
