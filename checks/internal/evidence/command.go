package evidence

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// Command lists every hit, and follows the first to the program that runs.
func Command(c *gather.Command) facts {
	first := c.First()
	shown := few(c.Hits, func(hit *executable.Hit) report.Evidence {
		return fact("found", say("%s (%s)", path(hit.Path()), standing(hit, first)))
	})
	if first == nil {
		return shown
	}
	for p := first.Program; p != nil; p = p.Shim.Target {
		for _, hop := range p.Chain[1:] {
			shown = append(shown, fact("links to", path(hop)))
		}
		if p.Shim == nil {
			return append(shown, program(p, c.Identity)...)
		}
		shown = append(shown, fact("shim", Shim(p.Shim)))
		if p.Shim.Target != nil {
			shown = append(shown, fact("runs", path(p.Shim.Target.Path())))
		}
	}
	return shown
}

func standing(hit, first *executable.Hit) message {
	switch {
	case hit == first:
		return say("first")
	case hit.Repeat:
		return say("the same file again")
	case hit.Passed():
		return say("skipped: %s", Defect(hit.Program))
	case hit.TildeEntry != "":
		return say("skipped by programs: a literal ~ in PATH")
	}
	return say("later")
}

// Defect says why a search steps over a program.
func Defect(p *executable.Program) message {
	switch p.Fault {
	case executable.DeadLink:
		return say("a dead link to %s", path(p.Chain[len(p.Chain)-1]))
	case executable.LinkLoop:
		return say("a link that loops, or exceeds the limit of 40 hops")
	case executable.IsDirectory:
		return say("a directory")
	}
	return say("not executable")
}

// Shim says what a version manager has selected.
func Shim(s *executable.Shim) message {
	if len(s.Selected) == 0 {
		return say("%s selects no version here", name(s.Manager))
	}
	by := say("%s", name(s.SelectedBy))
	if executable.IsPath(s.SelectedBy) {
		by = say("%s", path(s.SelectedBy))
	}
	return join(" ", say("%s selects %s", name(s.Manager), ShimVersions(s, s.Selected)), when(s.SelectedBy != "", say("(set by %s)", by)))
}

// ShimVersions lists a manager's versions. A venv or a path among them has a
// name that a person chose, so it is shown as the directory that it is.
func ShimVersions(s *executable.Shim, versions []string) message {
	var shown []report.Value
	for _, version := range versions[:min(len(versions), report.ListLimit)] {
		if isRelease().MatchString(version) {
			shown = append(shown, name(version))
		} else {
			shown = append(shown, dir(files.JoinAsText(s.Versions, strings.TrimPrefix(version, "path:"))))
		}
	}
	if len(versions) > len(shown) {
		shown = append(shown, say("... (%s in all)", number(len(versions))))
	}
	return join(", ", shown...)
}

var isRelease = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:system|latest|lts|(?:v|pypy|graalpy-|(?:mini|ana)conda|miniforge|temurin-|openjdk-)?\d[\w.+]*(?:-(?:\d[\w.+]*|dev|latest|otp))*)$`)
})

// Shebang names a script's interpreter as the script does.
func Shebang(s *executable.Script) message {
	if executable.IsPath(s.Interpreter) {
		return say("%s", path(s.Interpreter))
	}
	return say("%s", name(s.Interpreter))
}

func program(p *executable.Program, id executable.Identity) facts {
	var shown facts
	if s := p.Script; s != nil && s.Runs != nil && s.Runs.Path() != s.Interpreter {
		shown = append(shown, fact("shebang", say("%s, which is %s", Shebang(s), path(s.Runs.Path()))))
	} else if s != nil {
		shown = append(shown, fact("shebang", Shebang(s)))
	}
	shown = append(shown, fact("installer", name(id.Installer)), fact("package", Install(id.Dist)))
	if id.NPM != nil {
		shown = append(shown, fact("package", NPMPackage(id.NPM)))
	}
	return append(shown, fact("modified", report.Time(p.Modified)))
}

// NPMPackage names a package, its version and its directory.
func NPMPackage(p *executable.NPMPackage) message {
	return say("%s in %s", join(" ", name(p.Name), name(p.Version)), dir(p.Dir))
}

// Version shows a program's version and its Go build info, each with its source.
func Version(v gather.Version, build *executable.GoBuild) facts {
	var shown facts
	if v.Token != "" {
		kind := say("a release")
		if v.IsDev() {
			kind = say("a dev build")
		}
		shown = append(shown, fact("version", say("%s (from %s; looks like %s)", name(v.Token), name(v.From), kind)))
	}
	if build != nil {
		stamp := join(", ", report.Commit(build.Revision), when(build.Modified, say("modified")))
		shown = append(shown, fact("go build", join(", ",
			name(build.Toolchain), when(build.ModuleVersion != "", say("module version %s", name(build.ModuleVersion))),
			when(build.Revision != "", say("stamp %s", stamp)), when(build.Linked().Token != "", say("-ldflags version %s", name(build.Linked().Token))))))
	}
	return shown
}

// Rivals shows the versions of later copies.
func Rivals(rivals []gather.Rival) facts {
	return few(rivals, func(r gather.Rival) report.Evidence {
		return fact("later copy", when(r.Token != "", say("%s is %s", path(r.Path()), name(r.Token))))
	})
}

// Build shows the source and the commit that the program names.
func Build(b *gather.Build) facts {
	return slices.Concat(facts{fact("source", dir(b.Source.Path))}, Git(b.Git),
		facts{fact("built from", when(b.Commit != "", say("%s (from %s)", report.Commit(b.Commit), name(b.CommitFrom))))})
}
