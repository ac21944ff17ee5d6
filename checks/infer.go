package checks

import (
	"maps"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/internal/host"
	"selfcheck/report"
)

func inferred(file, subject string, withSource bool) Defaults {
	d := Defaults{Subject: subject, Origin: Origin{File: file, Unasked: true, Inferred: true}}
	if withSource {
		d.Flags = map[string][]string{SourceKey: {"."}}
	}
	return d
}

func onlyOne(candidates []string, file string, withSource bool) (Defaults, error) {
	switch len(candidates) {
	case 0:
		return Defaults{}, nil
	case 1:
		return inferred(file, candidates[0], withSource), nil
	}
	return Defaults{}, core.Usage(report.Say("%s has several to choose from: %s", report.Path(file), report.List[report.Name](candidates)),
		report.Say("name one on the command line, or as the subject in .selfcheck.toml"))
}

// currentProject returns nil when there is none, or when the subject is already known.
func currentProject(h *host.Host, subject string) (*project.Python, error) {
	if subject != "" {
		return nil, nil
	}
	p := project.Find(h.Files, h.Cwd)
	if p != nil && p.Err != nil {
		return nil, core.Usage(phrase.Fault(p.Err), report.Say("correct it, or name the subject on the command line"))
	}
	return p, nil
}

func inferModule(h *host.Host, subject string) (Defaults, error) {
	p, err := currentProject(h, subject)
	if p == nil {
		return Defaults{}, err
	}
	members := p.Members()
	if len(members) == 0 || p.Name != "" && !p.IsApplication() {
		return onlyOne(p.Main(), p.Marker(), false)
	}
	// The root of this workspace is no package, so its members' are meant.
	var modules []string
	for _, member := range members {
		if !member.IsApplication() {
			modules = append(modules, member.Main()...)
		}
	}
	if len(modules) > 1 {
		return Defaults{}, core.Usage(report.Say("%s is a workspace with several packages: %s", report.Path(p.Marker()), report.List[report.Module](modules)),
			report.Say("name one, as in selfcheck import %s; selfcheck editable checks them all", report.Module(modules[0])))
	}
	return onlyOne(modules, p.Marker(), false)
}

// workspace returns the uv workspace at whose root a check was run with no subject, or nil.
func (s settings) workspace(r *core.Readers) *install.Workspace {
	if origin := s.origin(subject); origin.Inferred {
		return install.ReadWorkspace(r, filepath.Dir(origin.File))
	}
	return nil
}

func inferDistribution(withSource bool) func(*host.Host, string) (Defaults, error) {
	return func(h *host.Host, subject string) (Defaults, error) {
		p, err := currentProject(h, subject)
		switch {
		case p == nil:
			return Defaults{}, err
		case p.Name == "" && len(p.Members()) == 0 && !p.IsApplication():
			return onlyOne(p.Main(), p.Marker(), withSource)
		}
		return inferred(p.Marker(), p.Label(), withSource), nil
	}
}

func inferCommand(h *host.Host, subject string) (Defaults, error) {
	if commands, manifest := cargoOrNodeCommands(h, subject); len(commands) > 0 {
		return onlyOne(commands, manifest, true)
	}
	dir := h.Files.Nearest(h.Cwd, "go.mod", "pyproject.toml", ".git")
	if goMod := filepath.Join(dir, "go.mod"); dir != "" && h.Files.Exists(goMod) {
		return onlyOne(slices.Compact(project.GoCommands(h.Files, dir, subject)), goMod, true)
	}
	p, err := currentProject(h, subject)
	if p == nil {
		return Defaults{}, err
	}
	return onlyOne(p.Scripts, p.Marker(), true)
}

// cargoOrNodeCommands returns the commands of the nearest Cargo.toml or package.json, or the subject
// if it is among them. A go.mod, or a pyproject.toml with scripts, goes first.
func cargoOrNodeCommands(h *host.Host, subject string) (commands []string, manifest string) {
	outer := h.Files.Nearest(h.Cwd, "go.mod", "pyproject.toml", ".git")
	has := func(name string) bool { return outer != "" && h.Files.Exists(filepath.Join(outer, name)) }
	if has("go.mod") {
		return nil, ""
	}
	if has("pyproject.toml") {
		if python := project.Find(h.Files, outer); python != nil && len(python.Scripts) > 0 {
			return nil, ""
		}
	}
	dir := h.Files.Nearest(h.Cwd, "Cargo.toml", "package.json", ".git")
	if dir == "" {
		return nil, ""
	}
	commands, manifest = project.CargoCommands(h.Files, dir), filepath.Join(dir, "Cargo.toml")
	if npm := executable.ReadNPMPackage(h.Files, dir); len(commands) == 0 && npm != nil {
		commands, manifest = slices.Sorted(maps.Keys(npm.Bins)), filepath.Join(dir, "package.json")
	}
	// A cloned manifest may name a command, and never a path.
	return slices.DeleteFunc(commands, func(name string) bool { return executable.IsPath(name) || subject != "" && name != subject }), manifest
}

func coversModule(own, given string) bool { return pyname.Within(given, own) }

// coversDistribution allows any spelling of the name, and a submodule.
func coversDistribution(own, given string) bool {
	return pyname.Same(own, given) || pyname.IsModule(given) && coversModule(own, given)
}
