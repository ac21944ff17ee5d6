package install

import (
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
)

// ReadWorkspace returns the uv workspace whose root is dir, or nil.
func ReadWorkspace(r *core.Readers, dir string) *Workspace {
	w := &Workspace{Root: project.Read(r.Files, dir)}
	members := w.Root.Members()
	if len(members) == 0 {
		return nil
	}
	if w.Root.Name != "" {
		members = slices.Insert(members, 0, w.Root)
	}
	for _, p := range members {
		w.Members = append(w.Members, Member{Python: p, Synced: w.Root.Name == "", NoPackage: p.IsApplication()})
	}
	w.markSynced(w.Root.Name)
	return w
}

func (w *Workspace) markSynced(name string) {
	i := slices.IndexFunc(w.Members, func(m Member) bool { return m.IsNamed(name) })
	if i < 0 || w.Members[i].Synced {
		return
	}
	w.Members[i].Synced = true
	for _, line := range w.Members[i].Requirements {
		if requirement := dist.ParseRequirement(line); requirement.Marker == "" {
			w.markSynced(requirement.Name)
		}
	}
}

// localProject returns the project of that name that the user is in, or that is in the same workspace, or nil.
func localProject(r *core.Readers, cwd, name string) *project.Python {
	here := project.Find(r.Files, cwd)
	if here == nil || pyname.Same(here.Label(), name) {
		return here
	}
	root := here.WorkspaceRoot()
	for _, p := range append(root.Members(), root) {
		if p.IsNamed(name) {
			return p
		}
	}
	return nil
}
