package launcher

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/tomlfile"
)

// A Sync is what uv run would install before it starts.
type Sync struct {
	// Project is nil unless uv may install the project itself.
	Project *project.Python
	// Lacking reports that other packages would be added, which may hold any module.
	Lacking bool
}

// Supplies reports whether a command or a module that is absent now may be there after the sync.
func (s *Sync) Supplies(name string) bool {
	if s == nil {
		return false
	}
	inProject := s.Project != nil && (slices.Contains(s.Project.Scripts, name) || s.Project.Locate(name) != "")
	return s.Lacking || inProject
}

// sync holds a venv against its project. It reports whether the venv is so far
// behind that other code would start than starts from it now.
func (w *walk) sync(o options, root, venv, command string) (behind bool) {
	p, sites := project.Read(w.Files, root), dist.SitesUnder(w.Files, venv)
	settings, _ := tomlfile.Read(w.Files, p.File()) // p.Err has the fault
	wanted := slices.Concat(settings.Strings("project", "dependencies"), settings.Strings("dependency-groups", "dev"))
	wanted = slices.DeleteFunc(wanted, func(requirement string) bool { return strings.Contains(requirement, ";") })
	asksForMore := o.has("--extra", "--all-extras", "--group", "--all-groups", "--only-group", "--package", "--all-packages")
	w.Sync.Lacking = w.Sync.Lacking || asksForMore ||
		slices.ContainsFunc(wanted, func(requirement string) bool {
			return len(w.Dists.Named(sites, pyname.OfRequirement(requirement))) == 0
		})

	packaged, stated := settings.Table("tool", "uv")["package"].(bool)
	packaged = packaged || !stated && settings["build-system"] != nil
	// Until uv has run there once, the project is given the benefit of the doubt.
	if packaged || !w.Files.Exists(filepath.Join(workspaceOf(w.Files, root), "uv.lock")) {
		w.Sync.Project = p
	}
	if !packaged || p.Name == "" {
		return false
	}
	if slices.Contains(p.Scripts, command) && !hasCommand(w.Files, venv, command) {
		return true
	}
	for _, d := range w.Dists.Named(sites, p.Name) {
		copied := o.has("--no-editable")
		installedOtherwise := !w.Files.Same(d.Source, root) || copied != (d.Kind == dist.FromDirectory)
		reinstalls := installedOtherwise || copied && uvRebuilds(d, root)
		if d.Source != "" && reinstalls {
			return true
		} else if copied {
			w.Package = &Package{Spec: Spec{Name: p.Name, Local: root}, Dir: venv, Dist: d, OwnKeys: hasCacheKeys(w.Files, root)}
		}
	}
	return false
}
