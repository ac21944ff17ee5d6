// Package tomlfile reads TOML whose shape other tools decide.
package tomlfile

import (
	"errors"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"selfcheck/internal/files"
)

// A Table answers with zero values for what is absent or of another type.
type Table map[string]any

// Read parses a file. A fault is a *files.SyntaxError, and also
// files.ErrTooLarge if the file is only over a limit.
func Read(fsys *files.FS, path string) (Table, error) {
	text, err := fsys.ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse is Read for text that is already at hand.
func Parse(path, text string) (Table, error) {
	if line := excessive(text); line > 0 {
		return nil, files.OverLimit(path, line, "20,000 keys and a sane depth for TOML")
	}
	var table Table
	if err := toml.Unmarshal([]byte(text), &table); err != nil {
		syntax := &files.SyntaxError{Path: path, Want: "valid TOML"}
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			syntax.Line, _ = located.Position()
		}
		return nil, syntax
	}
	return table, nil
}

func (t Table) at(keys []string) any {
	var value any = map[string]any(t)
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// Table returns a nested table.
func (t Table) Table(keys ...string) Table {
	table, _ := t.at(keys).(map[string]any)
	return table
}

// Keys returns the sorted keys of a nested table.
func (t Table) Keys(keys ...string) []string { return slices.Sorted(maps.Keys(t.Table(keys...))) }

// String returns a nested string.
func (t Table) String(keys ...string) string {
	text, _ := t.at(keys).(string)
	return text
}

// Strings returns a list of strings, or a single one as a list.
func (t Table) Strings(keys ...string) []string { return listOf[string](t.at(keys)) }

// Tables returns a list of tables.
func (t Table) Tables(keys ...string) []Table {
	var tables []Table
	for _, table := range listOf[map[string]any](t.at(keys)) {
		tables = append(tables, table)
	}
	return tables
}

func listOf[T any](value any) []T {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	var list []T
	for _, item := range items {
		if typed, ok := item.(T); ok {
			list = append(list, typed)
		}
	}
	return list
}
