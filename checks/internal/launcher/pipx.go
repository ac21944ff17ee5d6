package launcher

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/dist"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// pipxLifetime is how long pipx keeps a venv before it makes it again.
const pipxLifetime = 14 * 24 * time.Hour

func (w *walk) pipx(_ string, c Call, _ *command.Program) Kind {
	w.via("pipx run")
	o := options{}
	rest := o.cut(c.Args, "")
	if len(rest) == 0 || rest[0] != "run" {
		return Opaque
	}
	if rest = o.cut(rest[1:], "--spec --python --pip-args -i --index-url --with --backend"); len(rest) == 0 {
		return Opaque
	}
	if script := files.Join(c.Cwd, rest[0]); o.has("--path") || strings.HasSuffix(script, ".py") && !o.has("--spec") && !strings.Contains(rest[0], "://") {
		if !files.IsFile(script) {
			return w.at(NoScript, script)
		}
		return w.at(Code, files.Real(script))
	}
	p := &Package{Spec: pythonSpec(cmp.Or(o.last("--spec"), rest[0]), c.Cwd)}
	w.Package = p
	if kind, done := w.withoutCache(o.has("--no-cache"), c.Cwd); done {
		return kind
	}
	w.pipxVenv(c)
	next := Call{p.Name, rest[1:], c.Env, c.Cwd}
	if o.has("--spec") {
		next.Name = rest[0]
	} else if p.Dist != nil && len(p.Dist.Scripts) == 1 {
		next.Name = slices.Collect(maps.Keys(p.Dist.Scripts))[0] // pipx falls back on a package's only app
	}
	return w.inEnvironment(next)
}

// pipxVenv finds the newest venv that was made for the spec and has not expired.
func (w *walk) pipxVenv(c Call) {
	p, made := w.Package, w.Now.Add(-pipxLifetime)
	for _, cache := range pipxCaches(c.Env) {
		for _, file := range files.Glob(cache, "*/pipx_metadata.json") {
			var metadata struct {
				Main struct {
					Name string `json:"package"`
					Spec string `json:"package_or_url"`
				} `json:"main_package"`
			}
			text, _ := files.Read(file)
			info, err := os.Stat(file)
			if err != nil || json.Unmarshal(text, &metadata) != nil || !info.ModTime().After(made) {
				continue
			}
			recorded, dir := pythonSpec(metadata.Main.Spec, c.Cwd), filepath.Dir(file)
			if found := w.Dists.Named(dist.SitesUnder(dir), cmp.Or(metadata.Main.Name, recorded.Name)); len(found) > 0 && recorded.equals(p.Spec) {
				p.Dir, p.Dist, p.Cached, made = dir, found[0], true, info.ModTime()
			}
		}
	}
}

func (s Spec) equals(other Spec) bool {
	if s.Local != "" {
		return files.Same(s.Local, other.Local)
	}
	s.Name, other.Name = strings.ToLower(s.Name), strings.ToLower(other.Name)
	return s == other
}

func pipxCaches(env host.Env) []string {
	if home := env["PIPX_HOME"]; home != "" {
		return []string{filepath.Join(home, ".cache")}
	}
	home := env["HOME"]
	return []string{
		filepath.Join(cmp.Or(env["XDG_CACHE_HOME"], filepath.Join(home, ".cache")), "pipx"),
		filepath.Join(home, "Library/Caches/pipx"), filepath.Join(home, ".local/pipx/.cache"),
	}
}
