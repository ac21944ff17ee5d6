package checks

import (
	"maps"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/files"
	"selfcheck/report"
)

func (r *run) showDefaults() {
	var origins []Origin
	keys := map[Origin][]string{}
	for _, key := range slices.Sorted(maps.Keys(r.Settings)) {
		origin := r.Settings[key].Origin
		if keys[origin] == nil && origin != (Origin{}) {
			origins = append(origins, origin)
		}
		keys[origin] = append(keys[origin], key)
	}
	for _, origin := range origins {
		r.Show(fact("defaults", say("%s from %s", report.List[report.Name](keys[origin]), origin.Describe())))
	}
}

func (r *run) has(flag string) bool { return len(r.Settings[flag].Values) > 0 }

func (r *run) typed(flag string) bool { return r.has(flag) && r.Settings[flag].Origin == Origin{} }

func (r *run) values(flag string) []string { return r.Settings[flag].Values }

func (r *run) value(flag string) string {
	if !r.has(flag) {
		return ""
	}
	return r.values(flag)[0]
}

// abs resolves a path that a setting holds.
func (r *run) abs(flag, path string) string {
	if file := r.Settings[flag].Origin.File; file != "" {
		return r.Host.AbsFrom(filepath.Dir(file), path)
	}
	return r.Host.Abs(path)
}

// existing returns the path in a flag, or "" when the flag is not set. A path
// that leads nowhere is a slip on the command line, and a finding in a profile.
func (r *run) existing(flag string) (string, error) {
	path := r.abs(flag, r.value(flag))
	if _, err := r.read.Files.Stat(path); path == "" || !files.Absent(err) {
		return path, nil
	}
	if !r.typed(flag) {
		return "", halt(rules.ProfilePathMissing(flag, path, r.Settings[flag].Origin.Describe()))
	}
	return "", noSuchPath(flag, path)
}

func noSuchPath(flag, path string) error {
	return usage(say(`--%s: "%s" does not exist`, report.Name(flag), report.Path(path)),
		say("check the spelling; --show-paths shows the path as it was read"))
}

// directory is existing for a flag that must name a directory.
func (r *run) directory(flag string) (string, error) {
	path, err := r.existing(flag)
	if path != "" && r.read.Files.Exists(path) && !r.read.Files.IsDir(path) {
		return "", usage(say(`--%s: "%s" is not a directory`, report.Name(flag), report.Path(path)), say("name the directory that holds it"))
	}
	return path, err
}

// expected returns the place in --expect, or nil.
func (r *run) expected() (*gather.Place, error) {
	path, err := r.existing("expect")
	if path == "" {
		return nil, err
	}
	r.Expected = report.Path(path)
	return new(r.read.Place(path)), nil
}

// atMostOne rejects typed flags that contradict each other.
func (r *run) atMostOne(flags ...string) error {
	given := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return !r.typed(flag) })
	if len(given) < 2 {
		return nil
	}
	return usage(say("--%s and --%s cannot be used together", report.Name(given[0]), report.Name(given[1])), say("leave one of them out"))
}

// reject refuses typed flags that would have no effect, since ignoring an
// expectation would be a false pass.
func (r *run) reject(context report.Message, flags ...string) error {
	if i := slices.IndexFunc(flags, r.typed); i >= 0 {
		return usage(say("--%s has no meaning %s", report.Name(flags[i]), context), say("leave it out"))
	}
	return nil
}
