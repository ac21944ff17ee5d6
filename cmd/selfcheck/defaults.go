package main

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// applyDefaults fills what the command line left open: from --profile, then
// the nearest .selfcheck.toml, then the current project, then a built-in profile.
func applyDefaults(check *checks.Check, request *checks.Request, named string) error {
	h, settings := request.Host, request.Settings
	var known []builtIn
	if named != "" || check.Infer != nil {
		known = builtIns(h)
	}
	profiles, err := statedProfiles(h, named, known)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(check.SubjectUnless, func(flag string) bool { return settings[flag].Values != nil }); i >= 0 {
		if subjectOf(settings) != "" {
			return usage(say("%s and --%s cannot be used together", report.Name(check.Subject), report.Name(check.SubjectUnless[i])), say("leave one of them out"))
		}
		return nil
	}
	for _, p := range profiles {
		adopt(check, settings, forProject(check, h, p[check.Name], subjectOf(settings)))
	}
	if check.Infer != nil && (subjectOf(settings) == "" || settings["source"].Values == nil) {
		inferred, err := check.Infer(h, subjectOf(settings))
		if err != nil {
			return err
		}
		adopt(check, settings, inferred)
	}
	request.VenvStamps = map[string]string{}
	for _, b := range known {
		maps.Copy(request.VenvStamps, b.stamps)
		if files.IsDir(b.venv) && named == "" {
			p, _ := b.profile(true) // a test parses each one
			adopt(check, settings, p[check.Name])
		}
	}
	needs := say("%s needs a %s", report.Name(check.Name), report.Name(check.Subject))
	switch {
	case check.Subject == "" || subjectOf(settings) != "":
		return nil
	case named != "":
		return usage(say("%s, and the profile %s has no [%s] with a subject", needs, profileLabel(h, named), report.Name(check.Name)), example(check))
	}
	return usage(say("%s, and nothing here says which", needs), example(check))
}

func statedProfiles(h *host.Host, named string, known []builtIn) ([]profile, error) {
	var profiles []profile
	if named != "" {
		p, err := namedProfile(h, named, known)
		if err != nil {
			return nil, err
		}
		profiles = append(profiles, p)
	}
	dir := files.Nearest(h.Cwd, profileName)
	if dir == "" {
		return profiles, nil
	}
	p, err := readProfile(checks.Origin{File: filepath.Join(dir, profileName), Unasked: true})
	return append(profiles, p), err
}

func namedProfile(h *host.Host, named string, known []builtIn) (profile, error) {
	var names []string
	for _, b := range known {
		names = append(names, b.name)
		if strings.EqualFold(b.name, named) {
			return b.profile(false)
		}
	}
	if file := h.Abs(named); files.Exists(file) {
		return readProfile(checks.Origin{File: file})
	}
	return nil, usage(say(`--profile: "%s" is neither a file nor a built-in profile`, profileLabel(h, named)),
		say("name a TOML file, or one of: %s", report.List[report.Name](names)))
}

// profileLabel shows a file's name as a path, since a relative one is private too.
func profileLabel(h *host.Host, named string) report.Value {
	if strings.ContainsAny(named, `./\`) {
		return report.Path(h.Abs(named))
	}
	return report.Prose(named)
}

// forProject keeps the expectations of a discovered table with no subject to
// the project's own subject. Its interpreter serves any.
func forProject(check *checks.Check, h *host.Host, d checks.Defaults, subject string) checks.Defaults {
	if d.Subject != "" || subject == "" || !d.Origin.Unasked || check.Infer == nil {
		return d
	}
	if own, _ := check.Infer(h, ""); own.Subject != "" && !isOwnSubject(check, subject, own.Subject) { // with no single subject, the table is for all
		d.Flags = map[string][]string{"python": d.Flags["python"]}
	}
	return d
}

func subjectOf(settings map[string]checks.Setting) string {
	return strings.Join(settings[checks.SubjectKey].Values, "")
}

// adopt takes the defaults that are still open, unless they are for another subject.
func adopt(check *checks.Check, settings map[string]checks.Setting, d checks.Defaults) {
	switch subject := subjectOf(settings); {
	case d.Subject == "":
	case subject == "":
		settings[checks.SubjectKey] = checks.Setting{Values: []string{d.Subject}, Origin: d.Origin}
	case !isOwnSubject(check, subject, d.Subject):
		return
	}
	for name, values := range d.Flags {
		if settings[name].Values == nil && len(values) > 0 {
			settings[name] = checks.Setting{Values: values, Origin: d.Origin}
		}
	}
}

func isOwnSubject(check *checks.Check, given, own string) bool {
	return given == own || check.Covers != nil && check.Covers(own, given)
}
