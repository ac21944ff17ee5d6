package pymem

import (
	"reflect"
	"slices"

	"selfcheck/checks/internal/reader/pyname"
)

// withoutPassingModules lets readings of all modules agree in a process that
// keeps importing. A reading that differs from the one before in only a few
// modules is cut down, as is that one, to the modules that they share. Those
// that were asked for by name must hold still.
func withoutPassingModules(take func() (*Snapshot, error), named []string) func() (*Snapshot, error) {
	// More than this is rather a dict that was read while it was being resized.
	const maxPassing = 16
	var shared map[string]Module
	return func() (*Snapshot, error) {
		current, err := take()
		if err != nil {
			shared = nil
			return nil, err
		}
		var passing []string
		for name := range shared {
			if _, stays := current.Modules[name]; !stays {
				passing = append(passing, name)
			}
		}
		changed := false
		for name, module := range current.Modules {
			if before, known := shared[name]; !known {
				passing = append(passing, name)
			} else if !reflect.DeepEqual(before, module) {
				changed = true
			}
		}
		isNamed := func(name string) bool {
			return slices.ContainsFunc(named, func(n string) bool { return pyname.Within(n, name) || pyname.Within(name, n) })
		}
		comparable := shared != nil && !changed && len(passing) <= maxPassing
		if !comparable || slices.ContainsFunc(passing, isNamed) {
			shared = current.Modules
			return current, nil
		}
		for _, name := range passing {
			delete(shared, name)
		}
		current.Modules = shared
		return current, nil
	}
}
