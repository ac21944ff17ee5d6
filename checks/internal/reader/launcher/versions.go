package launcher

import "selfcheck/checks/internal/reader/version"

// inRange lets a range or a version that cannot be read pass, which leaves the answer a prediction.
func inRange(scheme version.Scheme, installed, specifier string) bool {
	if specifier == "" {
		return true
	}
	allowed, err := scheme.Satisfies(installed, specifier)
	return allowed || err != nil
}

// allowsVersion reports whether a Python distribution's version is one that the spec asks for.
func (s Spec) allowsVersion(installed string) bool {
	if s.Version != "" {
		return version.Python.Same(installed, s.Version)
	}
	return inRange(version.Python, installed, s.Range)
}

// allowsNPMVersion reports whether npx would take an installed package of this version without asking the registry.
func (s Spec) allowsNPMVersion(installed string) bool {
	switch {
	case s.Name == "", s.Latest:
		return false
	case s.Version != "":
		return s.Version == installed
	}
	// npm takes * for any version, a pre-release too.
	return s.Range == "*" || inRange(version.NPM, installed, s.Range)
}
