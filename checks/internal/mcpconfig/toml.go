package mcpconfig

import (
	"bytes"
	"errors"

	"github.com/pelletier/go-toml/v2"

	"selfcheck/internal/files"
)

func (d *document) parseTOML(data []byte) *files.SyntaxError {
	if line := tooDeepTOML(data); line > 0 {
		return &files.SyntaxError{Line: line, Want: "TOML of a sane depth"}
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

// tooDeepTOML returns the line on which brackets or a dotted key pass
// maxDepth, or 0. The parser recurses on both.
func tooDeepTOML(data []byte) int {
	depth, dots := 0, 0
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
			depth++
		case ']', '}':
			depth--
		case '.':
			dots++
		case '\n', ',':
			dots = 0
		}
		if depth+dots > maxDepth {
			return lineAt(data, i)
		}
	}
	return 0
}
