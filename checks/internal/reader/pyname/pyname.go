// Package pyname knows the spelling rules of Python's module and distribution names.
package pyname

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Identifier normalises a distribution's name as PEP 503 does, but with
// underscores, so that it is also the likely import name.
func Identifier(distribution string) string {
	words := strings.FieldsFunc(strings.ToLower(distribution), func(c rune) bool { return c == '-' || c == '_' || c == '.' })
	return strings.Join(words, "_")
}

// Same reports whether two spellings name one distribution.
func Same(a, b string) bool { return Identifier(a) == Identifier(b) }

// IsIdentifier reports whether name could be one part of a module's name.
// A leading digit is allowed, as importlib allows it (0001_initial).
func IsIdentifier(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool {
		return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
}

// IsModule reports whether name is a dotted import name.
func IsModule(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if !IsIdentifier(part) {
			return false
		}
	}
	return len(name) <= 1024
}

// IsDistribution reports whether name could be a distribution's or a module's.
func IsDistribution(name string) bool { return IsIdentifier(Identifier(name)) }

// Top returns the first part of a dotted name.
func Top(module string) string {
	top, _, _ := strings.Cut(module, ".")
	return top
}

// Last returns the last part of a dotted name.
func Last(module string) string { return module[strings.LastIndexByte(module, '.')+1:] }

// Within reports whether module is parent or one of its submodules.
func Within(module, parent string) bool { return strings.HasPrefix(module+".", parent+".") }

// Path turns a dotted name into a relative path.
func Path(module string) string { return filepath.Join(strings.Split(module, ".")...) }

// OfFile returns the module that a file provides, given its slashed path
// below an import root, or "" when it provides none.
func OfFile(rel string) string {
	switch filepath.Ext(rel) {
	case ".py", ".pyc", ".so", ".pyd":
	default:
		return ""
	}
	dir, name := filepath.Split(rel)
	module := strings.TrimSuffix(strings.ReplaceAll(dir, "/", ".")+Top(name), ".__init__")
	if strings.Contains(dir, ".") || strings.Contains(dir, "__pycache__") || !IsModule(module) {
		return ""
	}
	return module
}

// OfRequirement returns the distribution that a PEP 508 string asks for.
func OfRequirement(requirement string) string {
	requirement = strings.TrimSpace(requirement)
	if end := strings.IndexAny(requirement, " \t[(<>=!~;@"); end >= 0 {
		return requirement[:end]
	}
	return requirement
}

// EntryPoint returns the module:function of an entry point, without spaces and extras.
func EntryPoint(reference string) string {
	reference, _, _ = strings.Cut(reference, "[")
	return strings.Join(strings.Fields(reference), "")
}

// Parent returns all but the last part of a dotted name, or "".
func Parent(module string) string { return module[:max(strings.LastIndexByte(module, '.'), 0)] }

// Outermost sorts modules and drops those that lie within another.
func Outermost(modules []string) []string {
	var kept []string
	for _, module := range slices.Sorted(slices.Values(modules)) {
		if len(kept) == 0 || !Within(module, kept[len(kept)-1]) {
			kept = append(kept, module)
		}
	}
	return kept
}
