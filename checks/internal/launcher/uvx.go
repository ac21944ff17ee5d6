package launcher

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/pyname"
	"selfcheck/checks/internal/python"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
)

func (w *walk) uvx(_ string, c Call, _ *command.Program) Kind {
	o := options{}
	c.Args = o.cut(c.Args, uvValued)
	return w.uvTool(o, c)
}

func (w *walk) uvTool(o options, c Call) Kind {
	w.via("uvx")
	if c = uvCall(o, c); !files.IsDir(c.Cwd) {
		return w.at(NoDirectory, c.Cwd)
	} else if len(c.Args) == 0 {
		return Opaque
	}
	spec := pythonSpec(cmp.Or(o.last("--from"), c.Args[0]), c.Cwd)
	next := Call{spec.Name, c.Args[1:], c.Env, c.Cwd}
	if o.has("--from") {
		next.Name = c.Args[0]
	}
	w.Package = &Package{Spec: spec}
	editable := slices.ContainsFunc(o.all("--with-editable"), func(dir string) bool { return files.Same(files.Join(c.Cwd, dir), spec.Local) })
	anew := o.has("-n", "--no-cache", "--refresh", "--reinstall", "--refresh-package", "--reinstall-package") || c.Env["UV_NO_CACHE"] != ""
	if kind, done := w.withoutCache(anew || editable, c.Cwd); done {
		return kind
	}
	if !w.installedTool(o, c.Env) {
		cache := cmp.Or(o.last("--cache-dir"), c.Env["UV_CACHE_DIR"], uvDirectory(c.Env, "XDG_CACHE_HOME", ".cache", "LOCALAPPDATA", "cache"))
		w.bestOf(files.Glob(files.Join(c.Cwd, cache), "environments-v*/*/*"))
	}
	return w.inEnvironment(next)
}

// withoutCache settles the launches in which no cached copy plays a part.
func (w *walk) withoutCache(anew bool, cwd string) (kind Kind, done bool) {
	switch local := w.Package.Local; {
	case local != "" && !files.Exists(local):
		return w.at(NoDirectory, local), true
	case anew && local != "":
		w.Cwd = cwd
		return w.at(Code, files.Real(local)), true
	case w.Package.Spec == Spec{}:
		return Opaque, true
	}
	return NotFetched, anew
}

func uvDirectory(env host.Env, xdg, belowHome, windows, windowsName string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(env[windows], "uv", windowsName)
	}
	return filepath.Join(cmp.Or(env[xdg], filepath.Join(env["HOME"], belowHome)), "uv")
}

// installedTool takes what uv tool install made, if uvx would.
func (w *walk) installedTool(o options, env host.Env) bool {
	p := w.Package
	tools := cmp.Or(env["UV_TOOL_DIR"], filepath.Join(uvDirectory(env, "XDG_DATA_HOME", ".local/share", "APPDATA", "data"), "tools"))
	dir := filepath.Join(tools, strings.ReplaceAll(pyname.Identifier(p.Name), "_", "-"))
	receipt, err := tomlfile.Read(filepath.Join(dir, "uv-receipt.toml"))
	if err != nil || p.Name == "" || p.Latest || o.has("--isolated") {
		return false
	}
	// The options of the call must equal those of the install.
	linksNow := o.has("-f", "--find-links") || env["UV_FIND_LINKS"] != ""
	if linksThen := receipt.Table("tool", "options")["find-links"] != nil; linksNow != linksThen {
		return false
	}
	sites := dist.SitesUnder(dir)
	for _, with := range o.all("-w", "--with") {
		if len(w.Dists.Named(sites, pyname.OfRequirement(with))) == 0 {
			return false
		}
	}
	for _, d := range w.Dists.Named(sites, p.Name) {
		// A bare name is satisfied by an install from anywhere.
		if p.allows(d) || p.Spec == (Spec{Name: p.Name}) {
			p.Dir, p.Dist = dir, d
			return true
		}
	}
	return false
}

// bestOf takes, of the environments that were made for the spec, the one with
// the highest version and then the newest. The key of uv's cache cannot be computed.
func (w *walk) bestOf(environments []string) {
	p := w.Package
	var made time.Time
	for _, link := range environments {
		dir := files.Real(link)
		info, err := os.Lstat(link)
		if err != nil || !python.IsEnvironment(dir) {
			continue
		}
		for _, d := range w.requested(dir) {
			if !p.allows(d) {
				continue
			}
			order := 1
			if p.Dist != nil && p.Local == "" && p.URL == "" {
				order = cmp.Or(command.CompareVersions(d.Version, p.Dist.Version), info.ModTime().Compare(made))
			} else if p.Dist != nil {
				order = info.ModTime().Compare(made)
			}
			if p.Others = append(p.Others, d.Version); order > 0 {
				p.Dir, p.Dist, p.Cached, made = dir, d, true, info.ModTime()
			}
		}
	}
	slices.Sort(p.Others)
	p.Others = slices.DeleteFunc(slices.Compact(p.Others), func(version string) bool { return version == p.Dist.Version })
}

// requested returns what an environment was made for, and not its dependencies.
func (w *walk) requested(dir string) []*dist.Dist {
	var dists []*dist.Dist
	for _, site := range dist.SitesUnder(dir) {
		for _, entry := range w.Dists.Names(site) {
			name, _, _ := strings.Cut(entry, "-")
			wanted := w.Package.Name == "" || pyname.Same(name, w.Package.Name)
			if wanted && strings.HasSuffix(entry, ".dist-info") && files.Exists(filepath.Join(site, entry, "REQUESTED")) {
				dists = append(dists, w.Dists.Named([]string{site}, name)...)
			}
		}
	}
	return dists
}

// inEnvironment starts a command of the package that was found.
func (w *walk) inEnvironment(c Call) Kind {
	p := w.Package
	if p.Dist == nil {
		return NotFetched
	}
	c.Name = cmp.Or(c.Name, p.Dist.Name)
	bin := binOf(p.Dir)
	if len(files.Glob(bin, c.Name+".exe")) == 0 && !files.Exists(filepath.Join(bin, c.Name)) {
		w.Detail = c.Name
		return NoSuchCommand
	}
	c.Env = c.Env.With(host.Env{"PATH": bin + string(filepath.ListSeparator) + c.Env["PATH"]})
	return w.follow(c)
}
