package requirements

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/report"
)

// JudgeClosure reports what is unmet, and then what differs from the lock file.
func JudgeClosure(c *Closure) finding.List {
	return slices.Concat(judgePython(c), judgeRequirements(c), judgeLock(c))
}

func (c *Closure) unmet(wanted func(Need) bool) []Need {
	return slices.DeleteFunc(slices.Clone(c.Needs), func(n Need) bool { return n.Met || n.BySystem || !wanted(n) })
}

func judgePython(c *Closure) finding.List {
	unmet := c.unmet(Need.isPython)
	if len(unmet) == 0 {
		return nil
	}
	return catalogue.PythonUnsupported.Warn(report.Say("%s.", describeNeeds(unmet)),
		report.Say("use a Python %s, or a release of %s that supports this one", report.Version(unmet[0].Specifier), report.Name(unmet[0].By.Name)))
}

// judgeRequirements gives each of the first few distributions a finding, and the rest one together.
func judgeRequirements(c *Closure) finding.List {
	var findings finding.List
	for unmet := c.unmet(func(n Need) bool { return !n.isPython() }); len(unmet) > 0; {
		first := unmet[0]
		isReported := func(n Need) bool { return pyname.Same(n.Name, first.Name) || len(findings) == report.ListLimit-1 }
		reported := slices.DeleteFunc(slices.Clone(unmet), func(n Need) bool { return !isReported(n) })
		unmet = slices.DeleteFunc(unmet, isReported)
		findings = append(findings, catalogue.RequirementUnmet.Warn(report.Say("%s.", describeNeeds(reported)), hintMeet(c, first))...)
	}
	return findings
}

func judgeLock(c *Closure) finding.List {
	if c.Lock == nil {
		return nil
	}
	var differences []report.Value
	for _, release := range c.Releases {
		if locked := c.Lock.Versions(release.Name, c.Environment); len(locked) > 0 && !isAmong(release.Version, locked) {
			differences = append(differences, report.Say("%s is %s, not %s", report.Name(release.Name), report.Version(release.Version),
				report.List[report.Version](locked)))
		}
	}
	if len(differences) == 0 {
		return nil
	}
	return catalogue.LockMismatch.Warn(report.Say("The environment differs from %s: %s.", report.File(c.Lock.File), firstFew(differences)),
		hintFollowLock(c))
}

// isAmong lets a local build such as 2.1+cpu stand for 2.1, as installers do.
func isAmong(installed string, locked []string) bool {
	return slices.ContainsFunc(locked, func(pinned string) bool {
		same, _ := version.Python.Satisfies(installed, "=="+pinned)
		return same || installed == pinned
	})
}
