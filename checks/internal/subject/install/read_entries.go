package install

import (
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
)

// entryModules returns the modules that a distribution's entry points name.
func entryModules(d *dist.Dist) []string {
	var modules []string
	for _, entry := range d.Entries {
		if pyname.IsModule(entry.Module) {
			modules = append(modules, entry.Module)
		}
	}
	slices.Sort(modules)
	modules = slices.Compact(modules)
	return modules[:min(len(modules), maxFrozen)]
}

// ReadUnfoundEntries returns the entry points whose module the interpreter does not find.
func ReadUnfoundEntries(r *core.Readers, d *Distribution) []UnfoundEntry {
	in, modules := d.Interpreter, entryModules(d.Dist)
	if slices.ContainsFunc(modules, func(module string) bool { return in.Lookups[module] == nil }) {
		in = interpreter.Read(r, in.Launch, modules...)
	}
	if in.Err != nil {
		return nil
	}
	var unfound []UnfoundEntry
	for _, entry := range d.Dist.Entries {
		lookup := in.Lookups[entry.Module]
		if lookup != nil && (lookup.Last().Name != entry.Module || lookup.Last().Winner() == nil) {
			unfound = append(unfound, UnfoundEntry{entry, imports.ReadIn(r, in, entry.Module)})
		}
	}
	return unfound
}
