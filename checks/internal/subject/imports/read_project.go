package imports

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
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
		if twin := TwinProject(r, cwd, loads.Owner); twin != nil && twin.Locate(deciding.Name) != "" {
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

// TwinProject returns the project in the current checkout that a distribution
// was installed from in another, as in a monorepo's root. It may have moved since.
func TwinProject(r *core.Readers, here checkout.Place, d *dist.Dist) *project.Python {
	if d.Source == "" {
		return nil
	}
	source := checkout.ReadPlace(r, d.Source)
	if here.Checkout == nil || source.Checkout == nil || here.Checkout.Is(source.Checkout) {
		return nil
	}
	twin := project.At(r.Files, filepath.Join(here.Checkout.Root, files.Rel(source.Checkout.Root, source.Real)))
	if twin.IsNamed(d.Name) {
		return twin
	}
	if moved := projectNamed(r, here.Checkout, d.Name); moved != nil {
		return moved
	}
	// Within one repository the path is enough, as for a project that does not state its name.
	if here.IsOtherWorktree(source) {
		return twin
	}
	return nil
}

// projectNamed returns the outermost of a checkout's own projects that builds a distribution, or nil.
func projectNamed(r *core.Readers, c *git.Checkout, name string) *project.Python {
	settings, _ := r.Git.FilesNamed(r.Ctx, c, project.Markers()...) // without git, only the recorded path is known
	var dirs []string
	for _, file := range settings {
		if !project.IsIncidental(file) {
			dirs = append(dirs, filepath.Join(c.Root, filepath.Dir(file)))
		}
	}
	depth := func(dir string) int { return strings.Count(dir, string(filepath.Separator)) }
	slices.SortFunc(dirs, func(a, b string) int { return cmp.Or(depth(a)-depth(b), cmp.Compare(a, b)) })
	for _, dir := range slices.Compact(dirs) {
		if p := project.At(r.Files, dir); p.IsNamed(name) {
			return p
		}
	}
	return nil
}
