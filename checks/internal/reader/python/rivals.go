package python

import (
	"context"
	"maps"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/files"
)

// findRivals returns the names of standard modules that also stand ahead of the standard library.
// A test runner has imported the standard modules that it needs before it adds its entries, so those hold no rivals.
func (r *Resolution) findRivals(fsys *files.FS) []string {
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
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool { return !taken[name] || !matters(name) })
}

// withRivals adds the rivals to an answer about some modules, and asks again if one of them has no lookup.
func withRivals(ctx context.Context, runner *sandbox.Runner, r *Resolution, modules []string) (*Resolution, error) {
	rivals := r.findRivals(runner.Files())
	if unasked := slices.DeleteFunc(slices.Clone(rivals), func(name string) bool { return r.Lookups[name] != nil }); len(unasked) > 0 {
		var err error
		if r, err = probe(ctx, runner, r.Launch, slices.Concat(modules, unasked), !r.Launch.Foreign); err != nil {
			return nil, err
		}
	}
	r.Rivals = rivals
	return r, nil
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
