package mcpconfig

import (
	"fmt"
	"maps"
	"strings"

	"go.yaml.in/yaml/v3"

	"selfcheck/internal/files"
)

// maxYAML bounds a parser whose tree takes a hundred times the bytes of its text, or more.
const maxYAML = 1 << 20

// aliasAllowance is how far aliases may take a file beyond its own size.
const aliasAllowance = 1 << 20

func (d *document) parseYAML(data []byte) error {
	if len(data) > maxYAML {
		return files.OverLimit("", 0, "1 MiB for YAML")
	}
	var top yaml.Node
	if err := yaml.Unmarshal(data, &top); err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return files.OverLimit("", 0, "500 levels for YAML")
		}
		fault := &files.SyntaxError{Want: "valid YAML"}
		_, _ = fmt.Sscanf(err.Error(), "yaml: line %d", &fault.Line) // it has no typed error
		return fault
	}
	if len(top.Content) == 0 {
		return nil
	}
	tree := yamlTree{quirks: d.quirks, budget: 2*len(data) + aliasAllowance}
	d.root = tree.value(top.Content[0], 0)
	if tree.overflow > 0 {
		return files.OverLimit("", tree.overflow, "500 levels, and on what aliases expand to, for YAML")
	}
	if _, ok := d.root.(map[string]any); !ok && d.root != nil {
		return &files.SyntaxError{Line: top.Content[0].Line, Want: "a YAML mapping"}
	}
	return nil
}

// yamlTree turns nodes into plain values. The library's own decoder refuses
// duplicate keys, and would turn a version such as 3.10 into 3.1.
type yamlTree struct {
	quirks map[quirk]int
	budget int
	// overflow is the line on which the budget or the depth ran out.
	overflow int
}

func (t *yamlTree) overspent(node *yaml.Node, depth int) bool {
	if t.overflow == 0 && (t.budget < 0 || depth > maxDepth) {
		t.overflow = node.Line
	}
	return t.overflow > 0
}

func (t *yamlTree) value(node *yaml.Node, depth int) any {
	t.budget -= 1 + len(node.Value)
	switch {
	case t.overspent(node, depth):
		return nil
	case node.Kind == yaml.AliasNode:
		return t.value(node.Alias, depth+1)
	case node.Kind == yaml.MappingNode:
		return t.mapping(node, depth)
	case node.Kind == yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = t.value(item, depth+1)
		}
		return list
	case node.Tag == "!!null":
		return nil
	case node.Tag == "!!bool":
		return strings.EqualFold(node.Value, "true")
	}
	return node.Value
}

func (t *yamlTree) mapping(node *yaml.Node, depth int) map[string]any {
	own, inherited := map[string]any{}, map[string]any{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], t.value(node.Content[i+1], depth+1)
		t.budget -= len(key.Value)
		if key.Tag != "!!merge" {
			if _, seen := own[key.Value]; seen && t.quirks[duplicateKey] == 0 {
				t.quirks[duplicateKey] = key.Line
			}
			own[key.Value] = value
			continue
		}
		bases := asList(value)
		for j := len(bases) - 1; j >= 0; j-- {
			t.budget -= len(asObject(bases[j]))
			if t.overspent(key, depth) {
				return nil
			}
			maps.Copy(inherited, asObject(bases[j]))
		}
	}
	maps.Copy(inherited, own)
	return inherited
}
