package mcpconfig

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

func asObject(value any) map[string]any {
	object, _ := value.(map[string]any)
	return object
}

// asList takes a lone value as a list of one.
func asList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// asText spells a scalar as a program would receive it. Anything else is "".
func asText(value any) string {
	switch value.(type) {
	case nil, map[string]any, []any:
		return ""
	}
	return fmt.Sprint(value)
}

func asTexts(value any) []string {
	var texts []string
	for _, item := range asList(value) {
		texts = append(texts, asText(item))
	}
	return texts
}

func isString(value any) bool {
	_, ok := value.(string)
	return ok
}

func sortedKeys[V any](object map[string]V) []string { return slices.Sorted(maps.Keys(object)) }

// dig follows a dotted name.
func dig(value any, name string) any {
	if name == "" {
		return nil
	}
	for step := range strings.SplitSeq(name, ".") {
		value = asObject(value)[step]
	}
	return value
}

// overlay returns low with high on top. Objects merge and all else is replaced.
func overlay(low, high map[string]any) map[string]any {
	merged := make(map[string]any, len(low)+len(high))
	maps.Copy(merged, low)
	for key, value := range high {
		if below, above := asObject(merged[key]), asObject(value); below != nil && above != nil {
			value = overlay(below, above)
		}
		merged[key] = value
	}
	return merged
}

// leaves calls visit for each scalar, with the keys that lead to it.
func leaves(value any, keys []string, visit func(keys []string, text string)) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range sortedKeys(value) {
			leaves(value[key], append(keys, key), visit)
		}
	case []any:
		for _, item := range value {
			leaves(item, keys, visit)
		}
	default:
		visit(keys, asText(value))
	}
}

// weight is roughly the number of bytes that value takes to write down.
func weight(value any) int {
	total := 0
	leaves(value, nil, func(keys []string, text string) {
		total += 1 + len(text)
		for _, key := range keys {
			total += len(key)
		}
	})
	return total
}
