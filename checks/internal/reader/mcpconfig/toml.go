package mcpconfig

import "selfcheck/internal/tomlfile"

func (d *document) parseTOML(data []byte) error {
	root, err := tomlfile.Parse("", string(data))
	if err == nil {
		d.root = map[string]any(root)
	}
	return err
}
