package launcher

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// pipxLifetime is how long pipx keeps a venv before it makes it again.
const pipxLifetime = 14 * 24 * time.Hour

func (w *walk) pipx(_ string, c Call, _ *executable.Program) Kind {
	w.via("pipx run")
	o := options{}
	rest := o.cut(c.Args, "")
	if len(rest) == 0 || rest[0] != "run" {
		return Opaque
	}
	rest = o.cut(rest[1:], "--spec --python --pip-args -i --index-url --with --backend")
	usesUV := cmp.Or(o.last("--backend"), c.Env["PIPX_DEFAULT_BACKEND"]) == "uv"
	if len(rest) == 0 || usesUV || w.Files.IsDir(filepath.Join(c.Cwd, "__pypackages__")) {
		return Opaque
	}
	isScript := o.has("--path") || strings.HasSuffix(rest[0], ".py") || w.Files.IsFile(w.Files.Join(c.Cwd, rest[0]))
	if isScript && !o.has("--spec") {
		return w.script(c.Cwd, rest[0])
	}
	written := cmp.Or(o.last("--spec"), rest[0])
	p := &Package{Spec: pythonSpec(w.Files, written, c.Cwd)}
	w.Package = p
	kind, done := w.withoutCache(o.has("--no-cache", "-e", "--editable"), c.Cwd)
	if done {
		return kind
	}
	w.pipxVenv(c, written)
	p.OldArchive = p.Dist != nil && archiveChanged(p.Dist, p.Local)
	next := Call{p.Name, rest[1:], c.Env, c.Cwd}
	if o.has("--spec") {
		next.Name = rest[0]
	} else if p.Dist != nil && len(p.Dist.Scripts) == 1 {
		next.Name = p.Commands()[0] // pipx falls back on a package's only app
	}
	return w.inEnvironment(next, false)
}

// pipxVenv finds the venv that was made for the spec and has not expired: the
// one whose name says so, or else the newest.
func (w *walk) pipxVenv(c Call, written string) {
	p, made := w.Package, time.Time{}
	for _, cache := range pipxCaches(c.Env) {
		for _, file := range w.Files.Glob(cache, "*/pipx_metadata.json") {
			var metadata struct {
				Main struct {
					Name string `json:"package"`
					Spec string `json:"package_or_url"`
				} `json:"main_package"`
			}
			dir := filepath.Dir(file)
			info, err := w.Files.Stat(file)
			if err != nil || !readJSON(w.Files, file, &metadata) {
				continue
			}
			if w.Now.Sub(info.ModTime()) > pipxLifetime || w.Files.Exists(filepath.Join(dir, "pipx_expired_venv")) {
				continue
			}
			recorded := pythonSpec(w.Files, metadata.Main.Spec, c.Cwd)
			found := w.Dists.Named(dist.SitesUnder(w.Files, dir), cmp.Or(metadata.Main.Name, recorded.Name))
			switch {
			case len(found) == 0 || !recorded.equals(w.Files, p.Spec):
			case pipxKeyIs(w.Files, dir, written):
				p.Dir, p.Dist, p.Cached = dir, found[0], true
				return
			case info.ModTime().After(made) && !pipxKeyIs(w.Files, dir, metadata.Main.Spec):
				p.Dir, p.Dist, p.Cached, made = dir, found[0], true, info.ModTime()
			}
		}
	}
}

// pipxKeyIs reports whether a venv is named for a spec as typed, and no further options.
func pipxKeyIs(fsys *files.FS, venv, written string) bool {
	text, _ := fsys.ReadText(filepath.Join(venv, "pyvenv.cfg")) // before Python 3.11 it has no command either
	_, rest, _ := strings.Cut(text, "command = ")
	interpreter, _, _ := strings.Cut(rest, " -m venv")
	sum := sha256.Sum256([]byte(written + interpreter))
	return strings.HasPrefix(hex.EncodeToString(sum[:]), filepath.Base(venv))
}

func (s Spec) equals(fsys *files.FS, other Spec) bool {
	if s.Local != "" {
		return fsys.Same(s.Local, other.Local)
	}
	if s.URL != "" {
		other.Name = s.Name // pipx records the name that it found
	}
	s.Name, other.Name = pyname.Identifier(s.Name), pyname.Identifier(other.Name)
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
