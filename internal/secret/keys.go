package secret

import (
	"strings"

	"selfcheck/internal/words"
)

// PossibleKey tells a generated key from words, versions and file names, in a
// place where keys are common, such as a step of a URL's path.
func PossibleKey(word string) bool {
	if len(word) < 16 || strings.ContainsAny(word, ".@<") || strings.HasPrefix(word, "sha256:") {
		return false
	}
	class := func(c byte) byte { return c >> 5 } // digits, capitals and small letters differ here
	changes := 0
	for i := 1; i < len(word); i++ {
		if words.IsAlphanumeric(rune(word[i-1])) && words.IsAlphanumeric(rune(word[i])) && class(word[i-1]) != class(word[i]) {
			changes++
		}
	}
	isLongRun := len(word) >= 24 && !strings.ContainsAny(word, "-_")
	return changes >= 5 || isLongRun || LikelyKey(word)
}

// LikelyKey reports whether text holds a stretch that no person would make up.
func LikelyKey(text string) bool {
	if words.IsUUID(text) {
		return true
	}
	length, total := 0, 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !words.IsAlphanumeric(r) }) {
		n, odd := len(run), oddities(run)
		length, total = length+n, total+odd
		// A longer run needs fewer oddities for each character, since chance evens out.
		switch {
		case isHexKey(run),
			n >= 12 && odd*100 >= n*50, n >= 16 && odd*100 >= n*36, n >= 24 && odd*100 >= n*28, n >= 40 && odd*100 >= n*22:
			return true
		}
	}
	return length >= 20 && total*100 >= length*44
}

// isHexKey leaves out a number that is short enough to be a timestamp.
func isHexKey(run string) bool {
	isShortNumber := len(run) < 20 && words.IsNumber(run)
	return len(run) >= 16 && words.IsHex(run) && !isShortNumber
}

// oddities counts what is rare in words: changes between digits and the two
// cases, piles of consonants, and the rarest letters.
func oddities(run string) int {
	count, consonants := 0, 0
	var previous rune
	for i, r := range run {
		changesClass := words.IsDigit(r) != words.IsDigit(previous) || words.IsUpper(r) && words.IsLower(previous)
		if i > 0 && changesClass {
			count++
		}
		if strings.ContainsRune("jqxzJQXZ", r) {
			count++
		}
		consonants++
		if words.IsDigit(r) || strings.ContainsRune("aeiouAEIOU", r) {
			consonants = 0
		}
		if consonants > 3 {
			count++
		}
		previous = r
	}
	return count
}
