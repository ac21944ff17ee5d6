// Package version compares versions and evaluates specifiers by the rules of their ecosystem.
package version

import (
	"errors"

	"deps.dev/util/semver"
)

// A Scheme is one ecosystem's rules for versions.
type Scheme semver.System

const (
	// Python follows PEP 440. A pre-release counts like any other version, as it does for one that is installed.
	Python = Scheme(semver.PyPI)
	// NPM follows npm's semver. A range allows a pre-release only if it names one of the same release.
	NPM = Scheme(semver.NPM)
)

// These errors leave out the text, which may hold anything.
var (
	ErrVersion   = errors.New("not a version")
	ErrSpecifier = errors.New("not a version specifier")
)

// Compare returns -1, 0 or +1 as a is older than b, the same, or newer. Text that is no version is older than any version.
func (s Scheme) Compare(a, b string) int { return semver.System(s).Compare(a, b) }

// Same reports whether two texts are equal, or spell one version, as 1.0 and 1.0.0 do in Python.
func (s Scheme) Same(a, b string) bool {
	return a == b || s.parse(a) != nil && s.Compare(a, b) == 0
}

// Satisfies reports whether a specifier, such as ">=1,<2" or "^1.2", allows a version.
func (s Scheme) Satisfies(version, specifier string) (bool, error) {
	parsed := s.parse(version)
	if parsed == nil {
		return false, ErrVersion
	}
	if s == Python {
		return satisfiesClauses(version, specifier)
	}
	constraint, err := semver.System(s).ParseConstraint(specifier)
	if err != nil {
		return false, ErrSpecifier
	}
	return constraint.MatchVersion(parsed), nil
}

// parse returns nil for text that is not one version.
func (s Scheme) parse(text string) *semver.Version {
	parsed, err := semver.System(s).Parse(text)
	if err != nil || parsed.IsWildcard() {
		return nil
	}
	return parsed
}
