package manager

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// An Environment says who may change what an interpreter has installed.
type Environment struct {
	// Prefix is the top of the environment.
	Prefix string
	// Owner is the project that it was made for. Its Root is empty when there is
	// none, and its Tool is None unless that tool would install into this very environment.
	Owner Project
	// Name is what pixi, tox or nox call it. It is empty when that cannot be told.
	Name string
	// Conda is conda, mamba or micromamba, whichever made it, or "".
	Conda string
	// Active reports that the shell has activated it, and OtherActive that it has activated another.
	Active, OtherActive bool
	// Here is the project around the directory of the launch. Its Root may be empty.
	Here Project
	// Siblings are the projects beside that one in its checkout.
	Siblings []Local
}

// LocalNamed returns the directory of a project at hand that builds a distribution, or "".
func (e Environment) LocalNamed(name string) string {
	for _, local := range slices.Concat(e.Owner.Locals, e.Here.Locals, e.Siblings) {
		if local.Name != "" && pyname.Same(local.Name, name) {
			return local.Dir
		}
	}
	return ""
}

// Activated returns the environment that a shell has activated and the variable that says so, or two empty strings.
func Activated(h *host.Host) (prefix, variable string) {
	if venv := h.Env["VIRTUAL_ENV"]; venv != "" {
		return h.Abs(venv), "VIRTUAL_ENV"
	}
	// Only the base environment has conda itself in it.
	prefix = h.Abs(h.Env["CONDA_PREFIX"])
	if prefix != "" && h.Env["CONDA_DEFAULT_ENV"] != "base" && !h.Files.Exists(filepath.Join(prefix, "condabin")) {
		return prefix, "CONDA_PREFIX"
	}
	return "", ""
}

// Read describes the environment at prefix, for a launch in cwd.
func Read(h *host.Host, prefix, cwd string) Environment {
	fsys := h.Files
	e := Environment{Prefix: prefix, Conda: condaOf(fsys, prefix)}
	if active, _ := Activated(h); active != "" {
		e.Active = fsys.Same(active, prefix)
		e.OtherActive = !e.Active
	}
	if dir := nearestProject(fsys, cwd); dir != "" {
		e.Here = projectAround(fsys, fsys.Real(dir))
	}
	if here := e.Here; here.Checkout != "" && here.Checkout != here.Root {
		e.Siblings = localsIn(fsys, fsys.Glob(filepath.Dir(here.Root), "*"))
	}
	e.readOwner(h)
	return e
}

func (e *Environment) readOwner(h *host.Host) {
	fsys := h.Files
	// The environment itself may be a link to another disk.
	name, parent := filepath.Base(e.Prefix), fsys.Real(filepath.Dir(e.Prefix))
	above := filepath.Dir(parent)
	switch {
	case filepath.Base(parent) == "envs" && filepath.Base(above) == ".pixi":
		e.Owner, e.Name = readProject(fsys, filepath.Dir(above), Pixi), name
	case filepath.Base(parent) == ".tox":
		e.Owner, e.Name = readProject(fsys, above, Tox), name
	case filepath.Base(parent) == ".nox":
		e.Owner, e.Name = readProject(fsys, above, Nox), noxSession(fsys, above, name)
	case e.Here.keepsOutside(h, e.Prefix):
		e.Owner = e.Here
	case nearestProject(fsys, parent) == parent:
		if e.Owner = e.Here; parent != e.Here.Root {
			e.Owner = readProject(fsys, parent, None)
		}
		if name != ".venv" || e.Owner.Tool == Pixi {
			e.Owner.Tool = None
		}
	}
}

// keepsOutside reports whether the project's tool has been told, or has chosen, to keep its environment at prefix.
func (p Project) keepsOutside(h *host.Host, prefix string) bool {
	if moved := h.Env["UV_PROJECT_ENVIRONMENT"]; p.Tool == UV && moved != "" {
		return h.Files.Same(h.AbsFrom(p.Root, moved), prefix)
	}
	return p.Tool == Poetry && IsPoetrysFor(prefix, p.Name, p.Root)
}

// noxSession finds a session by its directory, whose name has the Python and the parameters appended.
func noxSession(fsys *files.FS, root, dir string) string {
	noxfile, _ := fsys.ReadText(filepath.Join(root, "noxfile.py"))
	for name := dir; name != ""; name = name[:max(strings.LastIndexByte(name, '-'), 0)] {
		quoted := regexp.QuoteMeta(name)
		if defined, _ := regexp.MatchString(`def `+quoted+`\(|name\s*=\s*["']`+quoted+`["']`, noxfile); defined {
			return name
		}
	}
	return ""
}

// condaOf goes by the command that the environment's history starts with.
func condaOf(fsys *files.FS, prefix string) string {
	if !fsys.IsDir(filepath.Join(prefix, "conda-meta")) {
		return ""
	}
	head, _ := fsys.Head(filepath.Join(prefix, "conda-meta", "history"), 1024)
	_, command, _ := strings.Cut(string(head), "# cmd: ")
	program, _, _ := strings.Cut(command, " ")
	if name := strings.TrimSuffix(filepath.Base(program), ".exe"); name == "mamba" || name == "micromamba" {
		return name
	}
	return "conda"
}

// PixiEnvironment returns the default environment of the pixi project in dir, or its only one, or "".
func PixiEnvironment(fsys *files.FS, dir string) string {
	envs := filepath.Join(dir, ".pixi", "envs")
	switch names := fsys.Names(envs); {
	case slices.Contains(names, "default"):
		return filepath.Join(envs, "default")
	case len(names) == 1:
		return filepath.Join(envs, names[0])
	}
	return ""
}
