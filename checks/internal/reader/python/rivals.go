package python

import (
	"maps"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// unaskedRivals returns the names of standard modules that also stand ahead of the standard library, and have no lookup yet.
// A test runner has imported the standard modules that it needs before it adds its entries, so those hold no rivals.
func (r *Resolution) unaskedRivals(fsys *files.FS) []string {
	var standard, ahead, passed []string
	for _, entry := range r.Path[min(len(r.Path), len(r.Launch.Added.Before)):] {
		if entry.Source == FromStdlib {
			standard, ahead = append(standard, entry.Dir), passed
		} else {
			passed = append(passed, entry.Dir)
		}
	}
	names := stems(fsys, ahead)
	if len(names) == 0 {
		return nil
	}
	taken := stems(fsys, standard)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool {
		return !taken[name] || r.Lookups[name] != nil || !matters(name)
	})
}

// matters leaves out the names that are no modules, and those that are meant to be replaced.
func matters(name string) bool {
	special := strings.HasPrefix(name, "__") && name != "__future__"
	replaceable := name == "sitecustomize" || name == "test"
	return pyname.IsModule(name) && !special && !replaceable
}

func stems(fsys *files.FS, dirs []string) map[string]bool {
	found := map[string]bool{}
	for _, dir := range dirs {
		for _, name := range fsys.Names(dir) {
			stem, _, _ := strings.Cut(name, ".")
			found[stem] = true
		}
	}
	return found
}
