package foreign

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// A Span is a range of bytes that came from a source.
type Span struct {
	Start, End int
	Source
}

// maxSearched bounds a search whose time grows with the square of the words.
// Longer text is no name or path of any use, and is taken for foreign as a whole.
const maxSearched = 1024

// Find returns the foreign parts of a name or a URL, in order.
func (l *Ledger) Find(text string) []Span { return l.findFrom(text, 0) }

// FindInPath is Find for the part of a path that does not exist. The names in
// the rest are the disk's own.
func (l *Ledger) FindInPath(fsys *files.FS, path string) []Span {
	present := path
	for len(l.expansions) > 0 && len(path) <= maxSearched && present != filepath.Dir(present) {
		if _, err := fsys.Lstat(present); err == nil && filepath.IsAbs(path) && strings.HasPrefix(path, present) {
			return l.findFrom(path, len(present))
		}
		present = filepath.Dir(present)
	}
	return l.findFrom(path, 0)
}

func (l *Ledger) findFrom(text string, from int) []Span {
	if len(l.expansions) == 0 {
		return nil
	}
	if len(text) > maxSearched {
		longest := slices.MaxFunc(l.expansions, func(a, b expansion) int { return len(a.text) - len(b.text) })
		return []Span{{0, len(text), longest.Source}}
	}
	var spans []Span
	folded, done := fold(text), 0
	for start := from; start < len(text); {
		end := endOfWord(text, start)
		var best Span
		if end > start && !l.written[text[start:end]] {
			best = l.longestAround(folded, done, start, end)
		}
		if best.End > 0 {
			spans, done, end = append(spans, best), best.End, best.End
		}
		start = max(end, start+1)
	}
	return spans
}

// longestAround finds the expansion that explains a word and most of the text
// around it, back to floor. It returns the zero Span if none explains the word.
func (l *Ledger) longestAround(text string, floor, start, end int) Span {
	var best Span
	for _, e := range l.expansions {
		if !e.explains(text[start:end]) {
			continue
		}
		span := Span{start, end, e.Source}
		for span.End < len(text) && strings.Contains(e.text, text[span.Start:endOfWord(text, span.End+1)]) {
			span.End = endOfWord(text, span.End+1)
		}
		for span.Start > floor && strings.Contains(e.text, text[startOfWord(text, span.Start-1):span.End]) {
			span.Start = max(floor, startOfWord(text, span.Start-1))
		}
		if span.End-span.Start > best.End-best.Start {
			best = span
		}
	}
	return best
}

// explains reports whether a word was cut out of the expansion, or has one of its ends glued on.
func (e expansion) explains(word string) bool {
	first, last := e.text[:endOfWord(e.text, 0)], e.text[startOfWord(e.text, len(e.text)):]
	overlaps := strings.Contains(e.text, word) || strings.Contains(word, e.text)
	gluedToStart := first != "" && strings.HasSuffix(word, first)
	gluedToEnd := last != "" && strings.HasPrefix(word, last)
	return overlaps || gluedToStart || gluedToEnd
}

// SharesWord reports whether two texts have a word in common, in any letter case.
func SharesWord(a, b string) bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(fold(a), isSeparator) {
		words[word] = true
	}
	return slices.ContainsFunc(strings.FieldsFunc(fold(b), isSeparator), func(word string) bool { return words[word] })
}

// separators are the characters at which paths, URLs, specs and command lines are taken apart.
const separators = " \t\r\n/\\.:@=,;#?&[]<>~+-_'\""

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }

func endOfWord(text string, from int) int {
	if i := strings.IndexAny(text[from:], separators); i >= 0 {
		return from + i
	}
	return len(text)
}

func startOfWord(text string, end int) int { return strings.LastIndexAny(text[:end], separators) + 1 }

// fold lowers ASCII letters only, so that offsets stay as they are.
func fold(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c - 'A' + 'a'
		}
	}
	return string(folded)
}
