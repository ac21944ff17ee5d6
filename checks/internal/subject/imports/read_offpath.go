package imports

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
)

// findOffPath returns an egg or a site directory that has a top-level module, and that the path does not lead to, or "".
func findOffPath(r *core.Readers, im *Import, module string) string {
	places := dist.SitesUnder(r.Files, im.Prefix)
	// A venv is meant to leave the user site out.
	if home := im.Launch.Env["HOME"]; home != "" && !im.Isolated {
		places = append(places, dist.SitesUnder(r.Files, filepath.Join(home, ".local"))...)
	}
	for _, entry := range im.Path {
		if entry.Source == python.FromSite || entry.Source == python.FromUserSite {
			places = append(places, r.Files.Glob(entry.Dir, "*.egg")...)
		}
	}
	for _, place := range places {
		// A zipped egg is known by its name.
		name, _, _ := strings.Cut(filepath.Base(place), "-")
		zipped := r.Files.IsFile(place) && pyname.Same(name, module)
		has := zipped || r.Files.IsFile(filepath.Join(place, module, "__init__.py")) || r.Files.IsFile(filepath.Join(place, module+".py"))
		if has && !slices.ContainsFunc(im.Dirs(), func(dir string) bool { return r.Files.Same(dir, place) }) {
			return place
		}
	}
	return ""
}
