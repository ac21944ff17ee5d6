package redact

import (
	"maps"
	"path/filepath"
	"strings"

	"selfcheck/internal/words"
)

// mostClimbed keeps a relative path short enough to be understood.
const mostClimbed = 3

// unremarkable are names that tools give to directories, so that they tell nothing of a person or a project.
const unremarkable = ". .venv venv env .env .tox .nox .pixi envs default " + conventionalDirs

// Relative returns the way from cwd to a private path, if that shows no name
// which Path would hide. It always starts with a dot, so that no program takes
// it for the name of a command or a package.
func (r *Redactor) Relative(name, cwd string) (relative string, ok bool) {
	if r.paths == nil || !filepath.IsAbs(name) {
		return "", false
	}
	relative, err := filepath.Rel(cwd, name)
	relative = filepath.ToSlash(relative)
	if err != nil || strings.Count(relative+"/", "../") > mostClimbed {
		return "", false
	}
	// Asking must not use up a stand-in.
	standIns, counts := maps.Clone(r.paths.standIns), maps.Clone(r.paths.counts)
	shown := r.Path(name)
	r.paths.standIns, r.paths.counts = standIns, counts
	if !strings.HasPrefix(shown, "<") {
		return "", false // it works as it is
	}
	parts, shownParts := strings.Split(relative, "/"), strings.Split(shown, "/")
	for fromEnd := range parts {
		part := parts[len(parts)-1-fromEnd]
		isShown := fromEnd < len(shownParts) && shownParts[len(shownParts)-1-fromEnd] == part
		if !isShown && !words.In(part, unremarkable) {
			return "", false
		}
	}
	if !strings.HasPrefix(relative, ".") {
		relative = "./" + relative
	}
	return relative, true
}
