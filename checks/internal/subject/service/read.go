package service

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/report"
)

// ReadStart follows one command of a service. With unasked set, selfcheck found the definition by itself.
func ReadStart(r *core.Readers, s *services.Service, c services.Command, unasked bool) *Start {
	asked := launch.Launch{
		Command: c.Program, Args: c.Args, Cwd: s.Cwd, CwdAssumed: s.CwdAssumed, Ends: s.Oneshot || s.Scheduled,
		Env: s.Env, DefinedVariables: slices.Sorted(maps.Keys(s.SetIn)), StarterEnv: s.ManagerEnv,
		Audit: slices.Concat(c.Audit, s.Audit), Foreign: s.Foreign, Source: describeSource(s, c.File, unasked),
	}
	if s.Account != nil && !c.Privileged {
		asked.User = &launch.User{UID: s.Account.UID, From: report.Say("%s", report.Path(s.UserFile))}
	}
	start := &Start{Service: s, Command: c, Resolved: launch.Read(r, asked)}
	start.Resolved.Asked.Source.Config = report.Path(start.decidingFile())
	if start.Resolved.Code() != "" {
		readNamesake(r, start)
	}
	return start
}

// readNamesake tries the names under which the user knows the code: the service's, the program's and its package's commands.
func readNamesake(r *core.Readers, start *Start) {
	resolved := start.Resolved
	name, _, _ := strings.Cut(strings.TrimSuffix(start.Service.Name, ".service"), "@")
	names := []string{name[strings.LastIndexAny(name, ".:")+1:]}
	last := resolved.LastCommand()
	if last.Program != nil && (last.Dist != nil || r.Files.Same(last.Program.File(), resolved.Code())) {
		start.Release = releaseOf(last)
		names = append(names, filepath.Base(last.Name))
	}
	if main := resolved.Main; main != nil && main.Found != nil && main.Found.Owner != nil {
		start.Release = releaseOfDist(main.Found.Owner, resolved.Code())
		names = append(names, main.Found.Owner.Name)
	} else if p := executable.NPMPackageOf(r.Files, resolved.Code()); p != nil && resolved.Main == nil {
		start.Release = Release{p.Name, p.Version, p.Dir}
		names = append(names, slices.Sorted(maps.Keys(p.Bins))...)
	}
	for _, name := range slices.Compact(names) {
		c := command.Read(r, r.Shell(), name)
		if c.Program == nil || last.Program != nil && r.Files.Same(c.Program.File(), last.Program.File()) {
			continue
		}
		release := releaseOf(c)
		samePackage := release.Name != "" && release.Name == start.Release.Name
		sameCommand := name == filepath.Base(last.Name)
		if (samePackage || sameCommand) && !r.Files.Same(c.Program.File(), resolved.Code()) {
			start.Namesake = &Namesake{c.First().Path(), release}
			return
		}
	}
}

// releaseOf runs nothing: a daemon that is asked for its version may start instead.
func releaseOf(c *command.Command) Release {
	switch {
	case c.Dist != nil:
		return releaseOfDist(c.Dist, c.Program.File())
	case c.NPM != nil:
		return Release{c.NPM.Name, c.NPM.Version, c.NPM.Dir}
	case c.Go != nil:
		return Release{c.Go.Package, cmp.Or(c.Go.Linked().Token, c.Go.ModuleVersion), c.Program.File()}
	}
	return Release{}
}

func releaseOfDist(d *dist.Dist, file string) Release { return Release{d.Name, d.Version, file} }
