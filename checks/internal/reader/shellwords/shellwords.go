// Package shellwords splits shell text into words. It removes quotes, and expands and runs nothing.
package shellwords

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxText is far above any command line, and keeps the parser's recursion shallow.
const maxText = 16 << 10

// ErrTooLong says that a line is over the limit of 16 KiB.
var ErrTooLong = errors.New("the command line is too long")

// Split returns the words of one command line. $NAME, ~ and * stay as written.
// An operator or an open quote is an error, which comes with the words before it.
func Split(line string) ([]string, error) {
	if len(line) > maxText {
		return nil, ErrTooLong
	}
	var words []string
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(line)) {
		if err != nil {
			return words, err
		}
		words = append(words, unquote(line, word.Parts, false))
	}
	return words, nil
}

// Scan returns the words at the start of a script for any shell, and steps over all that is no word or is empty.
func Scan(script string) []string {
	var words []string
	for rest := script[:min(len(script), maxText)]; ; {
		found, err := Split(rest)
		for _, word := range found {
			if word != "" {
				words = append(words, word)
			}
		}
		fault, ok := errors.AsType[syntax.ParseError](err)
		if !ok || int(fault.Pos.Offset()) >= len(rest) {
			return words
		}
		rest = rest[fault.Pos.Offset()+1:]
	}
}

func unquote(line string, parts []syntax.WordPart, inQuotes bool) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(unescape(part.Value, inQuotes))
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(unquote(line, part.Parts, true))
		default:
			end := min(int(part.End().Offset()), len(line))
			word.WriteString(line[min(int(part.Pos().Offset()), end):end])
		}
	}
	return word.String()
}

// unescape drops backslashes. Between double quotes they escape only a few characters.
func unescape(text string, inQuotes bool) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		escapes := text[i] == '\\' && i+1 < len(text)
		if escapes && (!inQuotes || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
