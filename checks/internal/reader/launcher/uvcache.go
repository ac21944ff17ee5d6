package launcher

import (
	"cmp"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
)

func uvDirectory(env host.Env, xdg, belowHome, windows, windowsName string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(env[windows], "uv", windowsName)
	}
	return filepath.Join(cmp.Or(env[xdg], filepath.Join(env["HOME"], belowHome)), "uv")
}

func uvSettings(fsys *files.FS, o options, c Call) tomlfile.Table {
	user := filepath.Join(uvDirectory(c.Env, "XDG_CONFIG_HOME", ".config", "APPDATA", ""), "uv.toml")
	settings, _ := tomlfile.Read(fsys, fsys.Join(c.Cwd, cmp.Or(o.last("--config-file"), c.Env["UV_CONFIG_FILE"], user))) // most people have none
	return settings
}

// installedTool returns what uv tool install made, if uvx would take it.
func (w *walk) installedTool(o options, c Call) (venv string, found *dist.Dist) {
	p := w.Package
	tools := cmp.Or(c.Env["UV_TOOL_DIR"], filepath.Join(uvDirectory(c.Env, "XDG_DATA_HOME", ".local/share", "APPDATA", "data"), "tools"))
	dir := w.Files.Join(c.Cwd, filepath.Join(tools, strings.ReplaceAll(pyname.Identifier(p.Name), "_", "-")))
	receipt, err := tomlfile.Read(w.Files, filepath.Join(dir, "uv-receipt.toml"))
	wantsFresh := p.Latest || o.has("--isolated")
	if err != nil || p.Name == "" || wantsFresh {
		return "", nil
	}
	if !hasPython(w.Files, o, c, dir) || !sameSources(w.Files, o, c, receipt.Table("tool", "options")) {
		return "", nil
	}
	sites := dist.SitesUnder(w.Files, dir)
	if slices.ContainsFunc(addedSpecs(w.Files, o, c.Cwd), func(s Spec) bool { return len(w.Dists.Named(sites, s.Name)) == 0 }) {
		return "", nil
	}
	for _, d := range w.Dists.Named(sites, p.Name) {
		// A bare name is satisfied by an install from anywhere.
		isBareName := p.Spec == Spec{Name: p.Name}
		if isBareName {
			return dir, d
		}
		if p.allows(d) && d.Kind != dist.Editable && !p.outdates(d) {
			return dir, d
		}
	}
	return "", nil
}

// sameSources reports whether a call and an install agree on having other sources than the default index.
func sameSources(fsys *files.FS, o options, c Call, receipt tomlfile.Table) bool {
	settings := uvSettings(fsys, o, c)
	agree := func(short string, keys ...string) bool {
		now, then := o.has(short), false
		for _, key := range keys {
			variable := "UV_" + strings.ToUpper(strings.ReplaceAll(key, "-", "_"))
			configured := c.Env[variable] != "" || settings[key] != nil
			now = now || o.has("--"+key) || configured
			then = then || receipt[key] != nil
		}
		return now == then
	}
	return agree("-f", "find-links") && agree("-i", "index", "default-index", "index-url", "extra-index-url")
}

// hasPython reports whether an environment is of the version of Python that was asked for, if any was.
func hasPython(fsys *files.FS, o options, c Call, venv string) bool {
	asked := cmp.Or(o.last("-p", "--python"), c.Env["UV_PYTHON"])
	if executable.IsPath(asked) {
		asked = filepath.Base(fsys.Real(fsys.Join(c.Cwd, asked)))
	}
	match := regexp.MustCompile(`^(?:[a-z]+[@-]?)?(3\.\d+)`).FindStringSubmatch(asked)
	return match == nil || runtime.GOOS == "windows" || len(fsys.Glob(venv, "lib/*"+match[1]+"*")) > 0
}

// outdates reports whether uv would pass over a build of the spec's local source.
func (p *Package) outdates(d *dist.Dist) bool { return p.Local != "" && uvRebuilds(d, p.Local) }

// cachedEnvironment takes, of the environments that suit the spec, the one with
// the highest version and then the newest. The key of uv's cache cannot be computed.
func (w *walk) cachedEnvironment(o options, c Call) {
	p := w.Package
	configured := strings.Replace(uvSettings(w.Files, o, c).String("cache-dir"), "~", c.Env["HOME"], 1)
	standard := uvDirectory(c.Env, "XDG_CACHE_HOME", ".cache", "LOCALAPPDATA", "cache")
	cache := cmp.Or(o.last("--cache-dir"), c.Env["UV_CACHE_DIR"], configured, standard)
	var made time.Time
	var outdated bool
	for _, link := range w.Files.Glob(w.Files.Join(c.Cwd, cache), "environments-v*/*/*") {
		dir := w.Files.Real(link)
		info, err := w.Files.Lstat(link)
		if err != nil || !python.IsEnvironment(w.Files, dir) {
			continue
		}
		for _, d := range w.requested(dir) {
			if !p.allows(d) || d.Kind == dist.Editable || !hasPython(w.Files, o, c, dir) {
				continue
			} else if p.outdates(d) {
				outdated = true
				continue
			}
			order := info.ModTime().Compare(made)
			if p.Dist != nil && p.Local == "" && p.URL == "" {
				order = cmp.Or(version.Python.Compare(d.Version, p.Dist.Version), order)
			}
			p.Others = append(p.Others, d.Version)
			if order > 0 {
				p.Dir, p.Dist, p.Cached, made = dir, d, true, info.ModTime()
			}
		}
	}
	p.Outdated, p.OwnKeys = outdated && p.Dist == nil, p.Local != "" && hasCacheKeys(w.Files, p.Local)
	slices.Sort(p.Others)
	p.Others = slices.DeleteFunc(slices.Compact(p.Others), func(other string) bool { return other == p.Dist.Version })
}

// requested returns the distributions of an environment that may be the package.
func (w *walk) requested(dir string) []*dist.Dist {
	var dists []*dist.Dist
	for _, site := range dist.SitesUnder(w.Files, dir) {
		for _, entry := range w.Dists.Names(site) {
			name, _, _ := strings.Cut(entry, "-")
			wanted := w.Package.isNamed(name) || w.Package.Name == "" && w.Files.Exists(filepath.Join(site, entry, "direct_url.json"))
			if wanted && strings.HasSuffix(entry, ".dist-info") && w.Files.Exists(filepath.Join(site, entry, "REQUESTED")) {
				dists = append(dists, w.Dists.Named([]string{site}, name)...)
			}
		}
	}
	return dists
}
