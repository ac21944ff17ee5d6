package pymem

// A torn read can yield any string of the process, secrets included. The
// functions here let through only what has the shape that was expected.

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// looksLikePath needs a further sign from a relative path, since any word could
// be one. exists says whether the process's directory holds it.
func looksLikePath(text string, exists func(string) bool) bool {
	if text == "" || strings.ContainsFunc(text, unicode.IsControl) || strings.Contains(text, "://") {
		return false
	}
	first, _, _ := strings.Cut(text, "/")
	anchored := slices.Contains([]string{"", ".", ".."}, first)
	namesCode := slices.Contains([]string{".py", ".pyc", ".pyz", ".so", ".zip", ".egg", ".__path_hook__"}, path.Ext(text))
	return anchored || namesCode || exists(text)
}

// looksLikeVersion wants a short number, alone or before a dot.
func looksLikeVersion(text string) bool {
	const maxLength, maxMajor = 64, 8
	major, _, _ := strings.Cut(strings.TrimPrefix(text, "v"), ".")
	short := len(text) <= maxLength && len(major) <= maxMajor
	startsWithNumber := major != "" && strings.Trim(major, "0123456789!") == ""
	return short && startsWithNumber && onlyWordsAnd(text, ".+!-")
}

func looksLikeModuleName(text string) bool { return len(text) <= 256 && onlyWordsAnd(text, ".-") }

// plainTypeName drops the parameters of a generic class, and returns "?" for
// what is no identifier.
func plainTypeName(text string) string {
	name, _, _ := strings.Cut(text, "[")
	if name == "" || len(name) > 100 || !onlyWordsAnd(name, ".") {
		return "?"
	}
	return name
}

func onlyWordsAnd(text, punctuation string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		inWord := r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
		return !inWord && !strings.ContainsRune(punctuation, r)
	})
}
