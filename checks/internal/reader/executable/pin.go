package executable

import (
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
)

// A child starts outside the current directory, where a version manager would
// select something else. This file carries the selection over, as names of
// versions only: a directory may choose among what the user has installed, and
// may not bring a program of its own.

// ErrSelection says that the program which a directory selects cannot be asked.
var ErrSelection = errors.New("this directory selects one that its version manager has not installed")

// Pinned returns the program and the environment that run, from any directory,
// what p runs in this one.
func (f Finder) Pinned(p *Program) (*Program, host.Env, error) {
	pins := host.Env{}
	if p.Script != nil { // it may be a shim, or start one
		pins = f.versionFilePins().With(f.toolVersionPins())
	}
	switch name := strings.TrimSuffix(filepath.Base(p.Path()), ".exe"); {
	case isProxyOf(f.Files, "rustup", p):
		toolchain := f.rustToolchain()
		if toolchain != "" && !isVersionName(toolchain) {
			return nil, nil, ErrSelection
		}
		pins["RUSTUP_AUTO_INSTALL"] = "0"
		if toolchain != "" {
			pins["RUSTUP_TOOLCHAIN"] = toolchain
		}
	case filepath.Base(p.File()) == "volta-shim":
		image, err := f.voltaImage(filepath.Dir(filepath.Dir(p.Path())), name)
		if err != nil {
			return nil, nil, err
		}
		p = cmp.Or(image, p)
	}
	return p, f.Env.With(pins), nil
}

func isVersionName(word string) bool {
	return filepath.IsLocal(word) && !strings.ContainsAny(word, `/\:`) && word != "."
}

// versionNames drops what a manager would take for a path or a source to build.
func versionNames(words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !isVersionName(word) })
}

// versionFilePins serves rbenv and its descendants.
func (f Finder) versionFilePins() host.Env {
	pins := host.Env{}
	for variable, file := range map[string]string{
		"PYENV_VERSION": ".python-version", "RBENV_VERSION": ".ruby-version", "NODENV_VERSION": ".node-version",
		"GOENV_VERSION": ".go-version", "JENV_VERSION": ".java-version", "PLENV_VERSION": ".perl-version",
	} {
		dir := f.Files.Nearest(f.Cwd, file)
		if dir == "" || f.Env[variable] != "" {
			continue
		}
		versions := versionNames(slices.Concat(wordLines(f.Files, filepath.Join(dir, file))...))
		if variable != "PYENV_VERSION" { // only pyenv takes several
			versions = versions[:min(len(versions), 1)]
		}
		if len(versions) > 0 {
			pins[variable] = strings.Join(versions, ":")
		}
	}
	return pins
}

// toolVersionPins serves asdf and mise, when their shims are on PATH.
func (f Finder) toolVersionPins() host.Env {
	pins := host.Env{}
	for _, entry := range f.Env.List("PATH") {
		if !filepath.IsAbs(entry) || filepath.Base(entry) != "shims" {
			continue
		}
		for _, tool := range f.Files.Names(filepath.Join(entry, "..", "installs")) {
			for _, manager := range []string{"asdf", "mise"} {
				selected, _ := f.selection(manager, tool)
				if variable, versions := toolVariable(manager, tool), versionNames(selected); len(versions) > 0 && f.Env[variable] == "" {
					pins[variable] = strings.Join(versions, " ")
				}
			}
		}
	}
	return pins
}

// isProxyOf reports whether p is a manager's own file under another name.
func isProxyOf(fsys *files.FS, manager string, p *Program) bool {
	own := filepath.Join(filepath.Dir(p.File()), manager+filepath.Ext(p.File()))
	return filepath.Base(p.Path()) != filepath.Base(own) && fsys.Same(own, p.File())
}

// rustToolchain returns the name or the path of the toolchain that the directory selects, or "".
func (f Finder) rustToolchain() string {
	if f.Env["RUSTUP_TOOLCHAIN"] != "" {
		return ""
	}
	home := cmp.Or(f.Env["RUSTUP_HOME"], filepath.Join(cmp.Or(f.Env["HOME"], f.Env["USERPROFILE"]), ".rustup"))
	settings, _ := tomlfile.Read(f.Files, filepath.Join(home, "settings.toml")) // rustup itself reports one that is broken
	for dir := range files.Upwards(f.Files.Real(f.Cwd)) {
		if override := settings.String("overrides", dir); override != "" {
			return override
		}
		for _, name := range []string{"rust-toolchain", "rust-toolchain.toml"} {
			file := filepath.Join(dir, name)
			if !f.Files.IsFile(file) {
				continue
			}
			if words := slices.Concat(wordLines(f.Files, file)...); len(words) == 1 {
				return words[0]
			}
			config, err := tomlfile.Read(f.Files, file)
			if err != nil || config.String("toolchain", "path") != "" {
				return file
			}
			return config.String("toolchain", "channel")
		}
	}
	return ""
}

// voltaImage returns the installed program that the project pins, or nil where it pins none.
func (f Finder) voltaImage(home, name string) (*Program, error) {
	project := f.Files.Nearest(f.Cwd, "package.json")
	if project == "" {
		return nil, nil
	}
	tools := map[string][]string{"node": {"node"}, "npm": {"npm", "node"}, "npx": {"npm", "node"}, "yarn": {"yarn"}, "pnpm": {"pnpm"}}[name]
	if tools == nil && f.Files.Exists(filepath.Join(project, "node_modules", ".bin", name)) {
		return nil, ErrSelection // Volta would run the project's own copy
	}
	for _, tool := range tools {
		version := voltaPin(f.Files, filepath.Join(project, "package.json"), tool)
		if version == "" {
			continue
		}
		if path := commandIn(f.Files, filepath.Join(home, "tools", "image", tool), version, name); path != "" {
			return f.Inspect(path), nil
		}
		return nil, ErrSelection
	}
	return nil, nil
}

func voltaPin(fsys *files.FS, manifest, tool string) string {
	const maxExtends = 8 // they may loop
	for range maxExtends {
		var fields struct{ Volta map[string]string }
		text, _ := fsys.ReadText(manifest)
		_ = json.Unmarshal([]byte(text), &fields) // one that is broken pins nothing
		if fields.Volta[tool] != "" || fields.Volta["extends"] == "" {
			return fields.Volta[tool]
		}
		manifest = fsys.Join(filepath.Dir(manifest), fields.Volta["extends"])
	}
	return ""
}
