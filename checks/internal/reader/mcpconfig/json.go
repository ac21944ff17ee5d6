package mcpconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tailscale/hujson"

	"selfcheck/internal/files"
)

const wantJSON = "valid JSON"

// rawJSON is a valid value that nobody has asked for yet. Unlike
// json.RawMessage it shares the file's bytes, which are never changed.
type rawJSON []byte

func (r *rawJSON) UnmarshalJSON(data []byte) error {
	*r = data
	return nil
}

// outer decodes one level of an object, and leaves any other value as it is.
func (r rawJSON) outer() any {
	if r[0] != '{' {
		return r
	}
	object, _ := decodeObject(r) // the whole file was found valid
	return object
}

func decodeObject(data []byte) (map[string]any, error) {
	var members map[string]rawJSON
	err := json.Unmarshal(data, &members)
	object := make(map[string]any, len(members))
	for key, raw := range members {
		object[key] = raw
	}
	return object, err
}

// decoded returns value with nothing raw left in it.
func decoded(value any) any {
	switch value := value.(type) {
	case rawJSON:
		var full any
		decoder := json.NewDecoder(bytes.NewReader(value))
		decoder.UseNumber()
		_ = decoder.Decode(&full) // a raw value is valid
		return full
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, member := range value {
			object[key] = decoded(member)
		}
		return object
	}
	return value
}

func (d *document) parseJSON(data []byte) error {
	blank, tooDeep := d.surveyJSON(data)
	switch {
	case tooDeep > 0:
		return files.OverLimit("", tooDeep, "500 levels for JSON")
	case blank:
		return nil
	case d.quirks[comment] > 0 || d.quirks[trailingComma] > 0:
		// hujson wants a newline after a last comment.
		standard, err := hujson.Standardize(append(data, '\n'))
		if err != nil {
			fault := &files.SyntaxError{Want: wantJSON}
			_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &fault.Line) // it has no typed error
			fault.Line = min(fault.Line, lineAt(data, len(data)-1))
			return fault
		}
		data = standard
	}
	root, err := decodeObject(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &files.SyntaxError{Line: lineAt(data, int(syntax.Offset)-1), Want: wantJSON}
	} else if err != nil {
		return &files.SyntaxError{Line: 1, Want: "a JSON object"}
	}
	d.root = root
	return nil
}

// surveyJSON notes the quirks, so that a JSONC tree is built only for a file
// that needs one, and finds a line nested too deeply for that parser, which
// has no limit of its own.
func (d *document) surveyJSON(data []byte) (blank bool, tooDeep int) {
	note := func(q quirk, offset int) {
		if d.quirks[q] == 0 {
			d.quirks[q] = lineAt(data, offset)
		}
	}
	depth, previous := 0, -1
	for i := 0; i < len(data); i++ {
		start := i
		switch data[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case '"':
			i = skipTo(data, i+1, `"`, true)
		case '/':
			end := "\n"
			if bytes.HasPrefix(data[i:], []byte("/*")) {
				end = "*/"
			} else if !bytes.HasPrefix(data[i:], []byte("//")) {
				break
			}
			note(comment, i)
			i = skipTo(data, i+2, end, false)
			continue
		case '{', '[':
			depth++
			if depth > maxDepth {
				return false, lineAt(data, i)
			}
		case '}', ']':
			depth--
			if previous >= 0 && data[previous] == ',' {
				note(trailingComma, previous)
			}
		}
		previous = start
	}
	return previous < 0, 0
}
