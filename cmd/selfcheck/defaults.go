package main

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks"
	"selfcheck/internal/host"
	"selfcheck/internal/parallel"
	"selfcheck/report"
)

// applyDefaultsInTime gives up on a profile or a project whose file system hangs.
func applyDefaultsInTime(ctx context.Context, check *checks.Check, request *checks.Request, named string) error {
	const grace = time.Second // a short --timeout is for the check to report
	err, finished := parallel.Within(ctx, grace, func() error { return applyDefaults(check, request, named) })
	if !finished {
		return usage(say("the profile and the project cannot be read: %s does not answer", report.List[report.Path](request.Host.Files.Waiting())),
			say("see whether ls hangs there, as on a network mount"))
	}
	return err
}

// applyDefaults fills what the command line left open: from --profile, then
// the nearest .selfcheck.toml, then the current project, then a built-in profile.
func applyDefaults(check *checks.Check, request *checks.Request, named string) error {
	h, settings := request.Host, request.Settings
	moduleInVenv := settings[checks.ModuleKey].Values != nil && takes(check, checks.PythonKey)
	// A built-in profile supplies a subject, or what goes with a venv.
	hasUseForBuiltIns := check.Infer != nil && (subjectOf(settings) == "" || takes(check, checks.PythonKey))
	var known []builtIn
	if named != "" || hasUseForBuiltIns || moduleInVenv {
		known = builtIns(h)
	}
	asked := slices.IndexFunc(known, func(b builtIn) bool { return strings.EqualFold(b.name, named) })
	profiles, err := profileFiles(h, named, asked >= 0, known)
	if err != nil {
		return err
	}
	unless := slices.IndexFunc(check.SubjectUnless, func(flag string) bool { return settings[flag].Values != nil })
	switch {
	case unless >= 0 && subjectOf(settings) != "":
		return usage(say("%s and --%s cannot be used together", report.Name(check.Subject), report.Name(check.SubjectUnless[unless])), say("leave one of them out"))
	case unless >= 0 && !moduleInVenv:
		return nil
	}

	if asked >= 0 {
		if err := known[asked].apply(h.Files, check, settings, false); err != nil {
			return err
		}
	}
	for _, p := range profiles {
		if unless >= 0 {
			adoptInterpreter(check, settings, p)
		} else {
			adopt(check, settings, forProject(check, h, p[check.Name], subjectOf(settings)))
		}
	}
	if check.Infer != nil && (subjectOf(settings) == "" || settings[checks.SourceKey].Values == nil) {
		inferred, err := check.Infer(h, subjectOf(settings))
		if err != nil {
			return err
		}
		adopt(check, settings, inferred)
	}
	request.VenvStamps = map[string]string{}
	for _, b := range known {
		maps.Copy(request.VenvStamps, b.stamps)
		if named != "" {
			continue
		}
		if err := b.apply(h.Files, check, settings, true); err != nil {
			return err
		}
	}
	if check.Subject == "" || subjectOf(settings) != "" || unless >= 0 {
		return nil
	}
	needs := say("%s needs a %s", report.Name(check.Name), report.Name(check.Subject))
	if named != "" {
		return usage(say("%s, and the profile %s has no [%s] with a subject", needs, profileLabel(h, named), report.Name(check.Name)), example(check))
	}
	if check.MistakesNodeForPython(*request) {
		return usage(say("%s checks Python code, and this is a Node project", report.Name(check.Name)), hintForNode())
	}
	return usage(say("%s, and nothing here says which", needs), example(check))
}

// adoptInterpreter serves a --module that stands in for the subject. It takes
// the python of the assertion's table or of [import], unless that is for other code.
func adoptInterpreter(check *checks.Check, settings map[string]checks.Setting, p profile) {
	module := settings[checks.ModuleKey].Values[0]
	for _, table := range []string{check.Name, "import"} {
		d := p[table]
		own := cmp.Or(strings.Join(d.Flags[checks.ModuleKey], ""), d.Subject)
		if own == "" || isOwnSubject(checks.Named("import"), module, own) {
			adopt(check, settings, checks.Defaults{Flags: map[string][]string{checks.PythonKey: d.Flags[checks.PythonKey]}, Origin: d.Origin})
		}
	}
}

// profileFiles reads the file that --profile names, if it names no built-in profile, and then the nearest one.
func profileFiles(h *host.Host, named string, isBuiltIn bool, known []builtIn) ([]profile, error) {
	var profiles []profile
	if named != "" && !isBuiltIn {
		p, err := namedFile(h, named, known)
		if err != nil {
			return nil, err
		}
		profiles = append(profiles, p)
	}
	dir := h.Files.Nearest(h.Cwd, profileName)
	if dir == "" {
		return profiles, nil
	}
	p, err := readProfile(h.Files, checks.Origin{File: filepath.Join(dir, profileName), Unasked: true})
	return append(profiles, p), err
}

func namedFile(h *host.Host, named string, known []builtIn) (profile, error) {
	if file := h.Abs(named); h.Files.Exists(file) {
		return readProfile(h.Files, checks.Origin{File: file})
	}
	var names []string
	for _, b := range known {
		names = append(names, b.name)
	}
	slices.Sort(names)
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
	discoveredWithoutSubject := d.Subject == "" && d.Origin.Unasked
	if !discoveredWithoutSubject || subject == "" || check.Infer == nil {
		return d
	}
	if own, _ := check.Infer(h, ""); own.Subject != "" && !isOwnSubject(check, subject, own.Subject) { // with no single subject, the table is for all
		d.Flags = map[string][]string{checks.PythonKey: d.Flags[checks.PythonKey]}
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
