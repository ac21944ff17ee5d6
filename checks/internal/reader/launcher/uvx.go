package launcher

import (
	"cmp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
)

func (w *walk) uvx(_ string, c Call, _ *executable.Program) Kind {
	o := options{}
	c.Args = o.cut(c.Args, uvValued)
	return w.uvTool(o, c)
}

func (w *walk) uvTool(o options, c Call) Kind {
	w.via("uvx")
	c = w.uvCall(o, c)
	switch {
	case !w.Files.IsDir(c.Cwd):
		return w.at(NoDirectory, c.Cwd)
	case len(c.Args) == 0:
		return Opaque
	}
	if file := absentEnvFile(w.Files, o, c.Cwd); file != "" {
		return w.at(NoEnvFile, file)
	}
	spec := pythonSpec(w.Files, cmp.Or(o.last("--from"), c.Args[0]), c.Cwd)
	next := Call{spec.Name, c.Args[1:], c.Env, c.Cwd}
	if o.has("--from") {
		next.Name = c.Args[0]
	}
	w.last = next
	added := addedSpecs(w.Files, o, c.Cwd)
	if i := slices.IndexFunc(added, func(s Spec) bool { return s.Local != "" && s.isNamed(spec.Name) }); i >= 0 {
		spec = added[i]
	} else if executable.IsPython(spec.Name) && len(added) > 0 {
		spec = added[max(0, slices.IndexFunc(added, func(s Spec) bool { return s.isNamed(topModule(next)) }))]
	} else if executable.IsPython(spec.Name) {
		return Opaque
	}
	w.Package = &Package{Spec: spec}
	if !isEditable(w.Files, o, c.Cwd, spec) {
		w.Package.Dir, w.Package.Dist = w.installedTool(o, c)
	}
	if w.Package.Dist != nil {
		return w.inEnvironment(next, o.has("--from"))
	}
	return w.fromUVCache(o, next)
}

// fromUVCache starts a command in the environment that uv keeps for the package.
// Neither --refresh nor --reinstall makes uv build a local directory again.
func (w *walk) fromUVCache(o options, c Call) Kind {
	anew := o.has("-n", "--no-cache") || isOn(c.Env["UV_NO_CACHE"]) || isEditable(w.Files, o, c.Cwd, w.Package.Spec)
	kind, done := w.withoutCache(anew, c.Cwd)
	if done {
		return kind
	}
	w.cachedEnvironment(o, c)
	return w.inEnvironment(c, o.has("--from"))
}

func isOn(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value))
}

// addedSpecs returns the packages of --with, each of which may be a list.
func addedSpecs(fsys *files.FS, o options, cwd string) []Spec {
	const enough = 20
	var specs []Spec
	for _, list := range o.all("--with-editable", "-w", "--with") {
		items := []string{list}
		if !strings.ContainsAny(list, "[<>/") {
			items = strings.Split(list, ",")
		}
		for _, item := range items[:min(len(items), enough-len(specs))] {
			specs = append(specs, pythonSpec(fsys, item, cwd))
		}
	}
	return specs
}

func isEditable(fsys *files.FS, o options, cwd string, s Spec) bool {
	return slices.ContainsFunc(o.all("--with-editable"), func(dir string) bool { return fsys.Same(fsys.Join(cwd, dir), s.Local) })
}

// withoutCache settles the launches in which no cached copy plays a part.
func (w *walk) withoutCache(anew bool, cwd string) (kind Kind, done bool) {
	switch local := w.Package.Local; {
	case local != "" && !w.Files.Exists(local):
		return w.at(NoDirectory, local), true
	case anew && local != "":
		w.Cwd = cwd
		return w.at(Code, w.Files.Real(local)), true
	case w.Package.Spec == Spec{}:
		return Opaque, true
	}
	w.Package.Uncached = anew
	return NotFetched, anew
}

// inEnvironment starts a command of the package that was found, or with anyCommand one on PATH.
func (w *walk) inEnvironment(c Call, anyCommand bool) Kind {
	p := w.Package
	if p.Dist == nil {
		return NotFetched
	}
	c.Name = cmp.Or(c.Name, p.Dist.Name)
	onPath := executable.Finder{Files: w.Files, Env: c.Env, Cwd: c.Cwd}
	if !hasCommand(w.Files, p.Dir, c.Name) && (!anyCommand || onPath.Runnable(c.Name) == nil) {
		w.Detail = c.Name
		return NoSuchCommand
	}
	c.Env = leading(c.Env, binOf(w.Files, p.Dir))
	return w.follow(c)
}

func hasCommand(fsys *files.FS, venv, name string) bool {
	file := fsys.Join(binOf(fsys, venv), name)
	return fsys.Exists(file) || fsys.Exists(file+".exe")
}
