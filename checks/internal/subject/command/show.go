package command

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
	"selfcheck/internal/memo"
	"selfcheck/report"
)

// Show lists every hit, and follows the first to the program that runs.
func Show(c *Command) []report.Evidence {
	first := c.First()
	shown := phrase.Few(c.Hits, func(hit *executable.Hit) report.Evidence {
		return report.Fact("found", report.Say("%s (%s)", report.Path(hit.Path()), describeStanding(hit, first)))
	})
	if first == nil {
		return shown
	}
	for p := first.Program; p != nil; p = p.Shim.Target {
		for _, hop := range p.Chain[1:] {
			shown = append(shown, report.Fact("links to", report.Path(hop)))
		}
		if p.Shim == nil {
			return slices.Concat(shown, showProgram(p, c.Identity), showCrate(c.Cargo))
		}
		shown = append(shown, report.Fact("shim", DescribeShim(p.Shim)))
		if p.Shim.Target != nil {
			shown = append(shown, report.Fact("runs", report.Path(p.Shim.Target.Path())))
		}
	}
	return shown
}

func describeStanding(hit, first *executable.Hit) report.Message {
	switch {
	case hit == first:
		return report.Say("first")
	case hit.Repeat:
		return report.Say("the same file again")
	case hit.Passed():
		return report.Say("skipped: %s", DescribeDefect(hit.Program))
	case hit.TildeEntry != "":
		return report.Say("skipped by programs: a literal ~ in PATH")
	}
	return report.Say("later")
}

// DescribeDefect says why a search steps over a program.
func DescribeDefect(p *executable.Program) report.Message {
	switch p.Fault {
	case executable.DeadLink:
		return report.Say("a dead link to %s", report.Path(p.Chain[len(p.Chain)-1]))
	case executable.LinkLoop:
		return report.Say("a link that loops, or exceeds the limit of 40 hops")
	case executable.IsDirectory:
		return report.Say("a directory")
	}
	return report.Say("not executable")
}

// DescribeShim says what a version manager has selected.
func DescribeShim(s *executable.Shim) report.Message {
	if len(s.Selected) == 0 {
		return report.Say("%s selects no version here", report.Name(s.Manager))
	}
	by := report.Say("%s", report.Name(s.SelectedBy))
	if executable.IsPath(s.SelectedBy) {
		by = report.Say("%s", report.Path(s.SelectedBy))
	}
	return report.Join(" ", report.Say("%s selects %s", report.Name(s.Manager), DescribeShimVersions(s, s.Selected)),
		phrase.When(s.SelectedBy != "", report.Say("(set by %s)", by)))
}

// DescribeShimVersions lists a manager's versions. A venv or a path among them has a
// name that a person chose, so it is shown as the directory that it is.
func DescribeShimVersions(s *executable.Shim, versions []string) report.Message {
	var shown []report.Value
	for _, version := range versions[:min(len(versions), report.ListLimit)] {
		if isRelease().MatchString(version) {
			shown = append(shown, report.Version(version))
		} else {
			shown = append(shown, report.Dir(files.JoinAsText(s.Versions, strings.TrimPrefix(version, "path:"))))
		}
	}
	if len(versions) > len(shown) {
		shown = append(shown, report.Say("... (%s in all)", report.Number(len(versions))))
	}
	return report.Join(", ", shown...)
}

const releaseFlavour = `(?:v|pypy|graalpy-|(?:mini|ana)conda|miniforge|temurin-|openjdk-)`

var isRelease = memo.Pattern(`^(?:system|latest|lts|` + releaseFlavour + `?\d[\w.+]*(?:-(?:\d[\w.+]*|dev|latest|otp))*)$`)

// DescribeShebang names a script's interpreter as the script does.
func DescribeShebang(s *executable.Script) report.Message {
	if executable.IsPath(s.Interpreter) {
		return report.Say("%s", report.Path(s.Interpreter))
	}
	return report.Say("%s", report.Name(s.Interpreter))
}

func showProgram(p *executable.Program, id executable.Identity) []report.Evidence {
	var shown []report.Evidence
	if s := p.Script; s != nil && s.Runs != nil && s.Runs.Path() != s.Interpreter {
		shown = append(shown, report.Fact("shebang", report.Say("%s, which is %s", DescribeShebang(s), report.Path(s.Runs.Path()))))
	} else if s != nil {
		shown = append(shown, report.Fact("shebang", DescribeShebang(s)))
	}
	shown = append(shown, report.Fact("installer", report.Name(id.Installer)), report.Fact("package", phrase.Install(id.Dist)))
	if id.NPM != nil {
		shown = append(shown, report.Fact("package", DescribeNPMPackage(id.NPM)))
	}
	return append(shown, report.Fact("modified", report.Time(p.Modified)))
}

func showCrate(install *executable.CargoInstall) []report.Evidence {
	if install == nil {
		return nil
	}
	from := phrase.When(install.Dir != "", report.Say("from %s", report.Dir(install.Dir)))
	return []report.Evidence{report.Fact("crate", report.Join(" ", report.Name(install.Crate), report.Version(install.Version), from))}
}

// DescribeNPMPackage names a package, its version and its directory.
func DescribeNPMPackage(p *executable.NPMPackage) report.Message {
	return report.Say("%s in %s", report.Join(" ", report.Name(p.Name), report.Version(p.Version)), report.Dir(p.Dir))
}

// ShowVersion shows a program's version and its Go build info, each with its source.
func ShowVersion(v Version, build *executable.GoBuild) []report.Evidence {
	var shown []report.Evidence
	if v.Token != "" {
		kind := report.Say("a release")
		if v.IsDev() {
			kind = report.Say("a dev build")
		}
		shown = append(shown,
			report.Fact("version", report.Say("%s (from %s; looks like %s)", report.Version(v.Token), report.Name(v.From), kind)))
	}
	if build != nil {
		stamp := report.Join(", ", report.Commit(build.Revision), phrase.When(build.Modified, report.Say("modified")))
		shown = append(shown, report.Fact("go build", report.Join(", ",
			report.Version(build.Toolchain),
			phrase.When(build.ModuleVersion != "", report.Say("module version %s", report.Version(build.ModuleVersion))),
			phrase.When(build.Revision != "", report.Say("stamp %s", stamp)),
			phrase.When(build.Linked().Token != "", report.Say("-ldflags version %s", report.Version(build.Linked().Token))))))
	}
	return shown
}

// ShowLaterCopies shows the versions of later copies.
func ShowLaterCopies(laterCopies []LaterCopy) []report.Evidence {
	return phrase.Few(laterCopies, func(r LaterCopy) report.Evidence {
		is := report.Say("%s is %s", report.Path(r.Program.Path()), report.Version(r.Version.Token))
		return report.Fact("later copy", phrase.When(r.Version.Token != "", is))
	})
}

// ShowBuild shows the source and the commit that the program names.
func ShowBuild(b *Build) []report.Evidence {
	builtFrom := phrase.When(b.Commit != "", report.Say("%s (from %s)", report.Commit(b.Commit), report.Name(b.CommitFrom)))
	shown := append([]report.Evidence{report.Fact("source", report.Dir(b.Source.Path))}, checkout.ShowGit(b.Git)...)
	if b.Twin != nil {
		shown = append(shown, report.Fact("same bytes as", report.Path(b.Twin.File())))
	}
	return append(shown, report.Fact("built from", builtFrom))
}

// DescribeName is the name or path that a command was asked for by.
func DescribeName(c *Command) report.Value {
	if c.Searched {
		return report.Name(c.Name)
	}
	return report.Path(c.Name)
}

// DescribeResolved names the first hit and, if that is another file, the program behind it.
func DescribeResolved(c *Command) report.Message {
	if first := c.First().Path(); first != c.Program.File() {
		return report.Say("%s -> %s", report.Path(first), report.Path(c.Program.File()))
	}
	return report.Say("%s", report.Path(c.Program.File()))
}

func showShellAnswer(answer ShellAnswer) report.Evidence {
	return report.Fact("shell", report.Join(": ", report.Name(answer.Kind), report.Path(answer.Target)))
}
