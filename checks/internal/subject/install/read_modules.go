package install

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// editableModules returns the top-level packages that an editable install should provide.
func editableModules(d *dist.Dist) []string {
	if d.Kind != dist.Editable || !d.Files.IsDir(d.Source) {
		return nil
	}
	p := project.Read(d.Files, d.Source)
	for _, hook := range d.Hooks {
		// A setup.py may put the code anywhere.
		if files.Within(hook.Dir, d.Source) && !isLinkTree(hook) {
			p.AddRoot(hook.Dir)
		}
	}
	names := map[string]bool{}
	for _, name := range p.Packages() {
		names[name] = true
	}
	for _, name := range d.Modules() {
		if at := p.Locate(name); at != "" && !project.Auxiliary(name) && !project.IsNamespace(d.Files, at) {
			names[name] = true
		}
	}
	for _, hook := range d.Hooks {
		for name, target := range hook.Map {
			// setuptools maps any directory, even one of images.
			holdsNoCode := project.IsNamespace(d.Files, target) && !project.HoldsModules(d.Files, target)
			isData := holdsNoCode && len(hook.Map) > 1 && !pyname.Same(name, d.Name)
			names[name] = names[name] || !project.Auxiliary(name) && !isData
		}
	}
	maps.DeleteFunc(names, func(name string, wanted bool) bool { return !wanted || !pyname.IsModule(name) })
	if len(names) > 0 {
		return pyname.Outermost(slices.Collect(maps.Keys(names)))
	}
	if main := p.Main(); len(main) > 0 || !slices.ContainsFunc(d.Hooks, func(h dist.Hook) bool { return h.Dir != "" }) {
		return main
	}
	// The hook leads to no code at all, and the import will say so.
	return append(d.Modules(), pyname.Identifier(d.Name))[:1]
}

func isLinkTree(h dist.Hook) bool { return strings.HasPrefix(filepath.Base(h.Dir), "__editable__.") }

// maxFrozen keeps the probe's answer below the limit on a child's output.
const maxFrozen = 1000

// frozenModules lists the source's modules when the hook knows each file by
// name, so that a new one is invisible until the next install.
func frozenModules(r *core.Readers, d *dist.Dist) []string {
	if !slices.ContainsFunc(d.Hooks, func(h dist.Hook) bool { return isLinkTree(h) || h.Finder != "" && len(h.Map) == 0 }) {
		return nil
	}
	var modules []string
	p := project.Read(r.Files, d.Source)
	for _, name := range editableModules(d) {
		dir := p.Locate(name)
		if !r.Files.IsDir(dir) {
			continue
		}
		// What cannot be listed shows when it is imported.
		paths, _ := r.Walker.Files(r.Ctx, dir, func(path string, isDir bool) bool {
			switch {
			case project.Unshipped(strings.TrimSuffix(filepath.Base(path), ".py")):
				return true
			case isDir:
				return project.IsNamespace(r.Files, path)
			}
			return !strings.HasSuffix(path, ".py")
		})
		for _, path := range paths {
			if module := pyname.OfFile(strings.ReplaceAll(name, ".", "/") + "/" + files.Rel(dir, path)); module != "" && module != name {
				modules = append(modules, module)
			}
		}
	}
	if len(modules) > maxFrozen {
		// The files that a frozen list lacks are the newest ones.
		changed := map[string]int64{}
		for _, module := range modules {
			at, _ := r.Files.Changed(p.Locate(module))
			changed[module] = at.UnixNano()
		}
		slices.SortFunc(modules, func(a, b string) int { return cmp.Compare(changed[b], changed[a]) })
	}
	return modules[:min(len(modules), maxFrozen)]
}
