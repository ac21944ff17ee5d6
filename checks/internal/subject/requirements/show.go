package requirements

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/report"
)

// ShowClosure says how far the requirements were followed, and what a system's manager has left unmet.
func ShowClosure(c *Closure) []report.Evidence {
	var shown []report.Evidence
	if required := len(c.Releases) - 1; required > 0 {
		allMet := !slices.ContainsFunc(c.Needs, func(n Need) bool { return !n.Met })
		shown = append(shown, report.Fact("requires", report.Join(", ",
			report.Say("%s installed", report.Number(required)), phrase.When(allMet, report.Say("all in range")))))
	}
	if excused := slices.DeleteFunc(slices.Clone(c.Needs), func(n Need) bool { return !n.BySystem }); len(excused) > 0 {
		shown = append(shown, report.Fact("unmet", report.Say("%s (conda and system packages have their own lists)", describeNeeds(excused))))
	}
	if slices.ContainsFunc(c.Releases, func(release *dist.Release) bool { return c.Lock.Has(release.Name) }) {
		shown = append(shown, report.Fact("lock", report.File(c.Lock.File)))
	}
	return shown
}

// showUnchecked says what could not be evaluated.
func showUnchecked(c *Closure) []report.Unchecked {
	var unchecked []report.Unchecked
	if len(c.Undecided) > 0 {
		unchecked = append(unchecked, report.Unchecked{
			What: report.Say("the requirement on %s, whose marker or version cannot be evaluated",
				report.List[report.Name](slices.Compact(slices.Sorted(slices.Values(c.Undecided))))),
			Hint: installer.Pip(c.Interpreter, nil, "check"),
		})
	}
	if c.Lock != nil && c.Lock.Err != nil {
		unchecked = append(unchecked, report.Unchecked{
			What: report.Say("the locked versions, since %s", phrase.Fault(c.Lock.Err)), Hint: report.Say("correct the lock file, or make it anew"),
		})
	}
	return unchecked
}

func describeNeeds(needs []Need) report.Message {
	var described []report.Value
	for _, n := range needs {
		wanted, there := report.Name(n.Name), report.Say("but %s is installed", report.Version(n.Installed))
		if n.isPython() {
			wanted, there = "Python", report.Say("but this is %s", report.Version(n.Installed))
		} else if n.Installed == "" {
			there = report.Say("which is not installed")
		}
		described = append(described, report.Say("%s requires %s, %s", report.Join(" ", report.Name(n.By.Name), report.Version(n.By.Version)),
			report.Join(" ", wanted, report.Version(n.Specifier)), there))
	}
	return firstFew(described)
}

func firstFew(items []report.Value) report.Message {
	if len(items) > report.ListLimit {
		return report.Say("%s; ... (%s in all)", report.Join("; ", items[:report.ListLimit]...), report.Number(len(items)))
	}
	return report.Join("; ", items...)
}

// hintMeet asks for a version that suits all that require it, so that the repair breaks nothing else.
func hintMeet(c *Closure, unmet Need) report.Message {
	if c.Lock.Has(unmet.Name) {
		return hintFollowLock(c)
	}
	if unmet.Direct {
		return report.Say("install %s from the address that %s gives for it", report.Name(unmet.Name), report.Name(unmet.By.Name))
	}
	if unmet.Local != "" {
		return installer.InstallEditable(c.Interpreter, nil, unmet.Local)
	}
	var specifiers []string
	for _, n := range c.Needs {
		if pyname.Same(n.Name, unmet.Name) && n.Specifier != "" && !slices.Contains(specifiers, n.Specifier) {
			specifiers = append(specifiers, n.Specifier)
		}
	}
	return installer.Requirement(c.Interpreter, unmet.Name, strings.Join(specifiers, ","))
}

func hintFollowLock(c *Closure) report.Message {
	if filepath.Base(c.Lock.File) == "pylock.toml" { // no manager owns it
		return report.Command("%s -r %s", installer.Pip(c.Interpreter, nil, "install"), report.File(c.Lock.File))
	}
	return installer.Sync(c.Interpreter, filepath.Dir(c.Lock.File))
}

func hintRebuild(e *Extensions) report.Message {
	switch {
	case e.Dist == nil || e.Dist.Kind == dist.Leftover:
		return report.Say("build it again with %s", report.Path(e.Interpreter.Launch.Interpreter))
	case e.Project != "" && e.Dist.Kind != dist.Editable:
		return installer.InstallCopy(e.Interpreter, e.Dist, e.Project)
	}
	return installer.Reinstall(e.Interpreter, e.Dist)
}
