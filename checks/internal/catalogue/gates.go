package catalogue

// Release gates.
const (
	// The variable does not end in `@sha256:` and 64 hex digits.
	// Remedy: Pin the image.
	ImageUnpinned Code = "image-unpinned"

	// A skill's `SKILL.md` or `pyproject.toml` is unusable, or its package is absent. *Warning* for a Python project
	// with no `SKILL.md`.
	// Remedy: Bundle it again.
	SkillBroken Code = "skill-broken"

	// The directory is absent, or has no `*/SKILL.md`.
	// Remedy: Bundle the skills.
	SkillsMissing Code = "skills-missing"

	// A variable that must be unset has a value.
	// Remedy: Remove it.
	VariableSet Code = "variable-set"

	// A variable that must be set is absent or empty.
	// Remedy: Set it.
	VariableUnset Code = "variable-unset"
)
