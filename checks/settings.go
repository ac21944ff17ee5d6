package checks

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// settings reads the flags of a request, and checks them.
type settings struct{ Request }

func (s settings) setting(f flag) Setting { return s.Settings[f.declaration().Name] }

func (s settings) has(f flag) bool { return len(s.setting(f).Values) > 0 }

func (s settings) origin(f flag) Origin { return s.setting(f).Origin }

// typed reports whether a flag is from the command line.
func (s settings) typed(f flag) bool { return s.has(f) && s.origin(f) == Origin{} }

func (s settings) list(f listFlag) []string { return s.setting(f).Values }

// text returns a value as it was written, or "" when the flag is not set.
func (s settings) text(f valueFlag) string {
	if !s.has(f) {
		return ""
	}
	return s.setting(f).Values[0]
}

// number returns 0 when the flag is not set.
func (s settings) number(f numberFlag, limit int, example report.Message) (int, error) {
	if !s.has(f) {
		return 0, nil
	}
	n, err := strconv.Atoi(s.text(f))
	if err != nil || n < 1 || n > limit {
		return 0, core.Usage(report.Say(`--%s: "%s" is not a number from 1 to %s`, report.Name(f.Name), report.Prose(s.text(f)), report.Number(limit)), example)
	}
	return n, nil
}

// module returns an import name, or "" when the flag is not set.
func (s settings) module(f textFlag) (string, error) {
	module := s.text(f)
	if module == "" || pyname.IsModule(module) {
		return module, nil
	}
	hint := report.Say("write it as in an import statement, such as acme or acme.cli")
	if guess := strings.ReplaceAll(module, "-", "_"); pyname.IsModule(guess) {
		hint = report.Say("did you mean %s?", report.Module(guess))
	}
	return "", core.Usage(report.Say(`"%s" is not a module name`, report.Prose(module)), hint)
}

// path returns an absolute path, or "" when the flag is not set.
func (s settings) path(f pathFlag) string { return s.absolute(f, s.text(f)) }

// absolute resolves a path that a flag holds.
func (s settings) absolute(f flag, path string) string {
	if file := s.origin(f).File; file != "" {
		return s.Host.AbsFrom(filepath.Dir(file), path)
	}
	return s.Host.Abs(path)
}

// existing is path for something that must exist. One that leads nowhere is a
// slip on the command line, and a finding in a profile.
func (s settings) existing(f pathFlag) (string, error) {
	path := s.path(f)
	if _, err := s.Host.Files.Stat(path); path == "" || !files.Absent(err) {
		return path, nil
	}
	if !s.typed(f) {
		return "", core.Halt(finding.ProfilePathMissing(f.Name, path, s.origin(f).Describe()))
	}
	return "", core.NoSuchPath(f.Name, path)
}

// directory is existing for a flag that must name a directory.
func (s settings) directory(f pathFlag) (string, error) {
	path, err := s.existing(f)
	if path != "" && s.Host.Files.Exists(path) && !s.Host.Files.IsDir(path) {
		return "", core.Usage(report.Say(`--%s: "%s" is not a directory`, report.Name(f.Name), report.Path(path)), report.Say("name the directory that holds it"))
	}
	return path, err
}

// file is existing for a flag that must not name a directory.
func (s settings) file(f pathFlag) (string, error) {
	path, err := s.existing(f)
	if s.Host.Files.IsDir(path) {
		return "", core.Usage(report.Say(`--%s: "%s" is a directory`, report.Name(f.Name), report.Dir(path)), report.Say("name the file in it"))
	}
	return path, err
}

// atMostOne rejects typed flags that contradict each other.
func (s settings) atMostOne(flags ...flag) error {
	given := slices.DeleteFunc(slices.Clone(flags), func(f flag) bool { return !s.typed(f) })
	if len(given) < 2 {
		return nil
	}
	return core.Usage(report.Say("--%s and --%s cannot be used together", nameOf(given[0]), nameOf(given[1])), report.Say("leave one of them out"))
}

// reject refuses typed flags that would have no effect, since ignoring an
// expectation would be a false pass.
func (s settings) reject(context report.Message, flags ...flag) error {
	if i := slices.IndexFunc(flags, s.typed); i >= 0 {
		return core.Usage(report.Say("--%s has no meaning %s", nameOf(flags[i]), context), report.Say("leave it out"))
	}
	return nil
}

func nameOf(f flag) report.Name { return report.Name(f.declaration().Name) }

// showDefaults says which settings came from a profile or from the project.
func (s settings) showDefaults() []report.Evidence {
	var origins []Origin
	keys := map[Origin][]string{}
	for _, key := range slices.Sorted(maps.Keys(s.Settings)) {
		origin := s.Settings[key].Origin
		if keys[origin] == nil && origin != (Origin{}) {
			origins = append(origins, origin)
		}
		keys[origin] = append(keys[origin], key)
	}
	var shown []report.Evidence
	for _, origin := range origins {
		shown = append(shown, report.Fact("defaults", report.Say("%s from %s", report.List[report.Name](keys[origin]), origin.Describe())))
	}
	return shown
}
