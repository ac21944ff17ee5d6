package mcpconfig

import (
	"errors"

	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

func (d *document) parseTOML(data []byte) *files.SyntaxError {
	root, err := tomlfile.Parse("", string(data))
	if fault, ok := errors.AsType[*files.SyntaxError](err); ok {
		return fault
	}
	d.root = map[string]any(root)
	return nil
}
