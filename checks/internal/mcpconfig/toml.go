package mcpconfig

import (
	"bytes"
	"errors"

	"github.com/pelletier/go-toml/v2"

	"selfcheck/internal/files"
)

// maxTOMLKeys bounds a parser whose time grows with the square of the keys.
const maxTOMLKeys = 20_000

func (d *document) parseTOML(data []byte) *files.SyntaxError {
	if line := excessiveTOML(data); line > 0 {
		return &files.SyntaxError{Line: line, Want: "TOML of a sane depth and size"}
	}
	var root map[string]any
	if err := toml.Unmarshal(data, &root); err != nil {
		fault := &files.SyntaxError{Want: "valid TOML"}
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = located.Position()
		}
		return fault
	}
	d.root = root
	return nil
}

// excessiveTOML returns the line on which the keys pass maxTOMLKeys, or
// brackets and dotted keys pass maxDepth, or else 0. The parser recurses on both.
func excessiveTOML(data []byte) int {
	depth, dots, keys := 0, 0, 0
	for i := 0; i < len(data); i++ {
		switch c := data[i]; c {
		case '"', '\'':
			quote := []byte{c, c, c}
			if !bytes.HasPrefix(data[i:], quote) {
				quote = quote[:1]
			}
			i = skipTo(data, i+len(quote), string(quote), c == '"')
			// A long string may end in quotes of its own.
			for len(quote) > 1 && i+1 < len(data) && data[i+1] == c {
				i++
			}
		case '#':
			i, dots = skipTo(data, i, "\n", false), 0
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
		if depth+dots > maxDepth || keys > maxTOMLKeys {
			return lineAt(data, i)
		}
	}
	return 0
}
