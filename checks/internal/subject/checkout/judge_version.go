package checkout

import (
	"errors"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/report"
)

// JudgeVersion holds the version of what was found, which may be empty, against the wanted version or specifier.
func JudgeVersion(subject report.Message, found, wanted string) finding.List {
	wanted = strings.TrimSpace(wanted)
	if wanted == "" || executable.Equals(found, wanted) {
		return nil
	}
	if found == "" {
		return catalogue.VersionUnknown.Unknown(
			report.Say("Nothing states the version of %s, so it cannot be held against %s.", subject, report.Version(wanted)),
			report.Say("check the place with --expect instead"))
	}
	switch allowed, err := allows(wanted, found); {
	case errors.Is(err, version.ErrSpecifier):
		return catalogue.VersionUnknown.Unknown(
			report.Say("%s is version %s, and %s is not a version specifier.", subject, report.Version(found), report.Version(wanted)),
			report.Say("write --expect-version like 2.5, '>=2,<3' or '^2.5'"))
	case err != nil:
		return catalogue.VersionUnknown.Unknown(
			report.Say("%s is version %s, which has no place in a range such as %s.", subject, report.Version(found), report.Version(wanted)),
			report.Say("give --expect-version the whole version"))
	case allowed:
		return nil
	}
	return catalogue.VersionMismatch.Fail(
		report.Say("%s is version %s, not %s.", subject, report.Version(found), report.Version(wanted)),
		report.Say("install %s there, or correct --expect-version", report.Version(wanted)))
}

// allows takes a plain version whole, so 2.5 is 2.5.0 and not 2.5.1. A specifier
// follows PEP 440 where it and the version are written that way, and else npm's semver.
func allows(wanted, found string) (bool, error) {
	if isSpecifier := strings.ContainsAny(wanted, "<>=^*|") || wanted[0] == '~' || strings.HasSuffix(wanted, ".x"); !isSpecifier {
		return version.Python.Same(found, wanted), nil
	}
	_, notPEP440 := version.Python.Satisfies("0", wanted)
	if allowed, err := version.Python.Satisfies(found, wanted); err == nil {
		return allowed, nil
	}
	allowed, err := version.NPM.Satisfies(found, strings.ReplaceAll(wanted, ",", " "))
	if err != nil && notPEP440 == nil {
		return false, version.ErrVersion
	}
	return allowed, err
}
