package executable

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
)

// A Shim stands on PATH for whichever version a manager selects. It is read
// from the manager's files, because running one takes dozens of programs.
type Shim struct {
	Manager string
	// Selected are the versions that apply here, and SelectedBy the file or variable that says so.
	Selected   []string
	SelectedBy string
	// Having are the installed versions that have the command.
	Having []string
	// Versions is the directory that holds them.
	Versions string
	// Target is nil when no selected version has the command.
	Target *Program
}

func (f Finder) shim(p *Program, head string) *Shim {
	name, shims := filepath.Base(p.Path()), filepath.Dir(p.Path())
	callsExec := strings.Contains(head, ` exec "$program"`) || filepath.Base(shims) == "shims" && strings.Contains(head, `pyenv" exec "`)
	if _, after, ok := strings.Cut(head, `export PYENV_ROOT="`); ok && callsExec {
		root, _, _ := strings.Cut(after, `"`)
		return f.pyenv(root, shims, name)
	}
	switch installs := filepath.Join(filepath.Dir(shims), "installs"); {
	case filepath.Base(shims) != "shims":
	case strings.Contains(head, "# asdf-plugin: "):
		return f.toolVersions(&Shim{Manager: "asdf"}, installs, shims, name)
	case filepath.Base(p.File()) == "mise" && name != "mise":
		return f.toolVersions(&Shim{Manager: "mise"}, installs, shims, name)
	}
	return nil
}

func (f Finder) pyenv(root, shims, name string) *Shim {
	s := &Shim{Manager: "pyenv", SelectedBy: "PYENV_VERSION", Selected: f.Env.List("PYENV_VERSION")}
	if len(s.Selected) == 0 {
		s.SelectedBy = filepath.Join(root, "version")
		if dir := f.Files.Nearest(f.Cwd, ".python-version"); dir != "" {
			s.SelectedBy = filepath.Join(dir, ".python-version")
		}
		s.Selected = slices.Concat(wordLines(f.Files, s.SelectedBy)...)
	}
	if len(s.Selected) == 0 {
		s.Selected, s.SelectedBy = []string{"system"}, ""
	}
	// pyenv tries the rest of PATH when no selected version has the command.
	f.choose(s, filepath.Join(root, "versions"), shims, name, append(slices.Clone(s.Selected), "system"))
	return s
}

// toolVersions serves asdf and mise, which keep installs/TOOL/VERSION/bin alike.
func (f Finder) toolVersions(s *Shim, installs, shims, name string) *Shim {
	for _, tool := range f.Files.Names(installs) {
		versions := filepath.Join(installs, tool)
		if s.Target != nil || !slices.ContainsFunc(f.Files.Names(versions), func(v string) bool { return commandIn(f.Files, versions, v, name) != "" }) {
			continue
		}
		s.Selected, s.SelectedBy = f.selection(s.Manager, tool)
		f.choose(s, versions, shims, name, s.Selected)
	}
	if s.Target == nil && s.Manager == "mise" {
		s.Target = f.beyond(shims, name)
	}
	return s
}

// miseFiles returns the configs that mise reads in one directory, the highest first.
func (f Finder) miseFiles(dir string) []string {
	var suffixes []string
	for _, name := range slices.Backward(strings.Split(f.Env["MISE_ENV"], ",")) {
		if isVersionName(name) {
			suffixes = append(suffixes, "."+name+".local", "."+name)
		}
	}
	var paths []string
	for _, suffix := range append(suffixes, ".local", "") {
		for _, stem := range []string{".mise", "mise", "mise/config", ".mise/config", ".config/mise", ".config/mise/config"} {
			paths = append(paths, filepath.Join(dir, stem+suffix+".toml"))
		}
	}
	fragments := f.Files.Glob(dir, ".config/mise/conf.d/*.toml")
	slices.Reverse(fragments)
	return append(paths, fragments...)
}

func toolVariable(manager, tool string) string {
	return strings.ToUpper(manager + "_" + strings.ReplaceAll(tool, "-", "_") + "_VERSION")
}

func (f Finder) selection(manager, tool string) (versions []string, by string) {
	variable := toolVariable(manager, tool)
	if value := f.Env[variable]; value != "" {
		return strings.Fields(value), variable
	}
	aliases := []string{tool, map[string]string{"node": "nodejs", "go": "golang"}[tool]}
	for _, dir := range append(slices.Collect(files.Upwards(f.Cwd)), f.Env["HOME"]) {
		var configs []string
		if manager == "mise" {
			configs = f.miseFiles(dir)
		}
		for _, file := range configs {
			config, _ := tomlfile.Read(f.Files, file) // mise itself reports one that is broken
			for _, key := range config.Keys("tools") {
				if slices.Contains(aliases, strings.NewReplacer(":", "-", "/", "-", "@", "").Replace(key)) {
					return append(config.Strings("tools", key), config.Strings("tools", key, "version")...), file
				}
			}
		}
		file := filepath.Join(dir, ".tool-versions")
		for _, words := range wordLines(f.Files, file) {
			if slices.Contains(aliases, words[0]) {
				return words[1:], file
			}
		}
	}
	return nil, ""
}

func wordLines(fsys *files.FS, file string) [][]string {
	text, _ := fsys.ReadText(file)
	var lines [][]string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	return lines
}

func (f Finder) choose(s *Shim, versions, shims, name string, wanted []string) {
	s.Versions = versions
	installed := f.Files.Names(versions)
	slices.SortFunc(installed, CompareVersions)
	for _, version := range installed {
		if commandIn(f.Files, versions, version, name) != "" {
			s.Having = append(s.Having, version)
		}
	}
	for _, version := range wanted {
		if version == "system" {
			s.Target = f.beyond(shims, name)
		} else if path := commandIn(f.Files, versions, newestMatch(installed, version), name); path != "" {
			s.Target = f.Inspect(path)
		}
		if s.Target != nil {
			return
		}
	}
}

// newestMatch resolves a prefix such as 3.11 among versions in rising order.
func newestMatch(installed []string, wanted string) string {
	if !slices.Contains(installed, wanted) {
		for _, version := range slices.Backward(installed) {
			if wanted == "latest" || strings.HasPrefix(version, wanted+".") {
				return version
			}
		}
	}
	return wanted
}

func commandIn(fsys *files.FS, versions, version, name string) string {
	if !filepath.IsLocal(version) {
		return "" // a cloned .python-version must not lead to a program of its own
	}
	dir := filepath.Join(versions, version)
	candidates := []string{filepath.Join(dir, "bin", name), filepath.Join(dir, name)}
	for _, path := range append(candidates, append(fsys.Glob(dir, "*/bin/"+name), fsys.Glob(dir, "*/"+name)...)...) {
		if fsys.Executable(path) {
			return path
		}
	}
	return ""
}

// beyond searches PATH as if the shims were not on it.
func (f Finder) beyond(shims, name string) *Program {
	entries := slices.DeleteFunc(f.Env.List("PATH"), func(entry string) bool { return f.Files.Same(cmp.Or(entry, f.Cwd), shims) })
	f.Env = f.Env.With(host.Env{"PATH": strings.Join(entries, string(filepath.ListSeparator))})
	return f.Runnable(name)
}
