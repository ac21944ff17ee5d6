package imports

import (
	"path/filepath"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

func readCurrentProject(r *core.Readers, im *Import) *CurrentProject {
	cwd, deciding := checkout.ReadPlace(r, im.Launch.Cwd), im.Deciding()
	if cwd.Installed {
		return nil
	}
	var root, source string
	if p := project.Find(r.Files, cwd.Real); p != nil {
		root, source = p.Dir, p.Locate(deciding.Name)
	}
	if cwd.Checkout != nil && source == "" {
		root, source = cwd.Checkout.Root, project.Read(r.Files, cwd.Checkout.Root).Locate(deciding.Name)
	}
	// In a monorepo, only the install's record or the other worktree shows where the module lives.
	if loads := deciding.Loads; source == "" && loads != nil && loads.Owner != nil {
		twin, _ := TwinProject(r, cwd, loads.Owner, func(p *project.Python) bool { return Provides(p, deciding.Name) })
		if twin != nil && twin.Locate(deciding.Name) != "" {
			root, source = twin.Dir, twin.Locate(deciding.Name)
		}
	}
	if loads := deciding.Loads; source == "" && loads != nil && cwd.IsOtherWorktree(loads.At) {
		if twin := filepath.Join(root, files.Rel(loads.At.Checkout.Root, r.Files.Real(loads.Place()))); r.Files.Exists(twin) {
			source = twin
			if p := project.Find(r.Files, twin); p != nil {
				root = p.Dir
			}
		}
	}
	if source == "" || project.IsNamespace(r.Files, source) {
		return nil
	}
	here := &CurrentProject{Root: checkout.ReadPlace(r, root), Source: source}
	here.Venv = interpreter.UnusedVenv(r.Files, root, im.Interpreter)
	if deciding.Loads != nil && deciding.Loads.At.Checkout != nil {
		here.Git = checkout.ReadStatus(r, here.Root)
	}
	return here
}
