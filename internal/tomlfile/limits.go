package tomlfile

import "strings"

const (
	// MaxKeys bounds a parser whose time grows with the square of the keys.
	MaxKeys = 20_000
	// maxDepth is far beyond any real file, and far within the parser's stack.
	maxDepth = 500
)

// excessive returns the line on which the keys pass MaxKeys, or brackets and
// dotted keys pass maxDepth, or else 0. The parser recurses on both.
func excessive(text string) int {
	depth, dots, keys := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"', '\'':
			i = endOfString(text, i)
		case '#':
			for i+1 < len(text) && text[i+1] != '\n' {
				i++
			}
		case '[', '{':
			depth, keys = depth+1, keys+1
		case '=':
			keys++
		case ']', '}':
			depth--
		case '.':
			dots, keys = dots+1, keys+1
		case '\n', ',':
			dots = 0
		}
		if depth+dots > maxDepth || keys > MaxKeys {
			return 1 + strings.Count(text[:i], "\n")
		}
	}
	return 0
}

// endOfString returns the offset of the last quote of the string that opens at start.
func endOfString(text string, start int) int {
	mark := text[start]
	quote := strings.Repeat(text[start:start+1], 3)
	if !strings.HasPrefix(text[start:], quote) {
		quote = quote[:1]
	}
	for i := start + len(quote); i < len(text); i++ {
		if mark == '"' && text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			// A long string may end in quotes of its own.
			for len(quote) > 1 && i+1 < len(text) && text[i+1] == mark {
				i++
			}
			return i
		}
	}
	return len(text)
}
