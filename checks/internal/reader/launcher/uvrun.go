package launcher

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/envfile"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
)

// uvValued are the flags of uv, uv run and uvx that take a value.
const uvValued = `--directory --project --cache-dir --config-file --color --allow-insecure-host --python-preference --preview-features
	-p --python --python-platform --from -w --with --with-editable --with-requirements --with-executables-from --package --env-file
	--extra --no-extra --group --no-group --only-group --index --default-index -i --index-url --extra-index-url -f --find-links
	--index-strategy --keyring-provider --resolution --prerelease --fork-strategy --exclude-newer --exclude-newer-package --link-mode
	-P --upgrade-package --reinstall-package --refresh-package -C --config-setting --config-settings-package --no-build-package
	--no-binary-package --no-build-isolation-package -c --constraints -b --build-constraints --overrides --torch-backend
	--no-editable-package --no-sources-package --prerelease-package --upgrade-group`

func (w *walk) uv(_ string, c Call, _ *executable.Program) Kind {
	o := options{}
	rest := o.cut(c.Args, uvValued)
	switch {
	case len(rest) > 0 && rest[0] == "run":
		c.Args = o.cut(rest[1:], uvValued)
		return w.uvRun(o, c)
	case len(rest) > 1 && rest[0] == "tool" && rest[1] == "run":
		c.Args = o.cut(rest[2:], uvValued)
		return w.uvTool(o, c)
	}
	w.via("uv")
	return Opaque
}

// uvCall applies the flags that change where and with what a command starts.
func (w *walk) uvCall(o options, c Call) Call {
	addUVVariables(o, c.Env)
	c.Cwd = w.Files.Join(c.Cwd, cmp.Or(o.last("--directory"), c.Env["UV_WORKING_DIR"]))
	for _, file := range slices.Backward(o.all("--env-file")) {
		loaded, _ := envfile.Read(w.Files, w.Files.Join(c.Cwd, file)) // it only adds what is not set yet
		w.Foreign.AddVariables(w.Files, loaded)
		c.Env = loaded.With(c.Env)
	}
	return c
}

// addUVVariables adds the flags that variables stand for.
func addUVVariables(o options, env host.Env) {
	for variable, flag := range map[string]string{
		"UV_ISOLATED": "--isolated", "UV_NO_PROJECT": "--no-project", "UV_NO_EDITABLE": "--no-editable", "UV_NO_ENV_FILE": "--no-env-file",
	} {
		if isOn(env[variable]) {
			o[flag] = []string{""}
		}
	}
	if o.has("--no-env-file") {
		delete(o, "--env-file")
	} else if !o.has("--env-file") {
		o["--env-file"] = strings.Fields(env["UV_ENV_FILE"])
	}
}

func (w *walk) uvRun(o options, c Call) Kind {
	w.via("uv run")
	c = w.uvCall(o, c)
	start := w.Files.Join(c.Cwd, cmp.Or(o.last("--project"), c.Env["UV_PROJECT"]))
	switch {
	case !w.Files.IsDir(c.Cwd):
		return w.at(NoDirectory, c.Cwd)
	case !w.Files.Exists(start):
		return w.at(NoDirectory, start)
	case len(c.Args) == 0:
		return Opaque
	}
	if file := absentEnvFile(w.Files, o, c.Cwd); file != "" {
		return w.at(NoEnvFile, file)
	}
	w.Cwd = w.Files.Real(c.Cwd)
	next, script, inline := uvCommand(w.Files, o, c)
	w.last = next
	added := addedSpecs(w.Files, o, c.Cwd)
	root, venv := uvEnvironment(w.Files, o, c, start)
	apart := o.has("--isolated", "--with-requirements")
	ownEnvironment := inline || apart || len(added) > 0
	provider := slices.IndexFunc(added, func(s Spec) bool { return s.isNamed(next.Name) || s.isNamed(topModule(next)) })
	switch {
	case script != "" && !w.Files.Exists(w.Files.Join(c.Cwd, script)):
		return w.noScript(c.Cwd, script)
	case script != "" && (ownEnvironment || venv == ""):
		return w.at(Code, w.Files.Real(w.Files.Join(c.Cwd, script)))
	case provider >= 0 && !w.satisfied(venv, added[provider]): // what --with adds comes before the venv
		w.Package = &Package{Spec: added[provider]}
		return w.fromUVCache(o, next)
	case apart, venv == "" && len(added) > 0:
		return Opaque
	case venv == "":
		return w.follow(next)
	}
	w.Sync = &Sync{Lacking: len(added) > 0}
	syncs := root != "" && !o.has("--no-sync") && !isOn(c.Env["UV_NO_SYNC"])
	behind := false
	if syncs {
		behind = w.sync(o, root, venv, next.Name) || wantsOtherPython(w.Files, o, c, venv)
	}
	if behind || !python.IsEnvironment(w.Files, venv) {
		w.Package = nil
		return w.at(NotFetched, venv)
	}
	next.Env = activated(w.Files, c.Env, venv)
	return w.follow(next)
}

// uvCommand returns what uv run starts, and the Python script in that, if any.
// Only a script that uv is handed itself has its inline metadata read.
func uvCommand(fsys *files.FS, o options, c Call) (next Call, script string, inline bool) {
	next = Call{c.Args[0], c.Args[1:], c.Env, c.Cwd}
	switch target := fsys.Join(c.Cwd, next.Name); {
	case o.has("-m", "--module"):
		return Call{"python", append([]string{"-m"}, c.Args...), c.Env, c.Cwd}, "", false
	case o.has("-s", "--script"), strings.HasSuffix(next.Name, ".py"), fsys.IsFile(filepath.Join(target, "__main__.py")):
		return Call{"python", c.Args, c.Env, c.Cwd}, next.Name, declaresDependencies(fsys, target)
	case executable.IsPython(next.Name):
		return next, python.ParseArgs(next.Args).Script, false
	}
	return next, hostedFile(next), false
}

// topModule returns the package that a call of Python runs with -m, or "".
func topModule(c Call) string {
	if !executable.IsPython(c.Name) {
		return ""
	}
	return pyname.Top(python.ParseArgs(c.Args).Module)
}

func (w *walk) satisfied(venv string, s Spec) bool {
	return venv != "" && slices.ContainsFunc(w.Dists.Named(dist.SitesUnder(w.Files, venv), s.Name), func(d *dist.Dist) bool {
		return s == Spec{Name: s.Name} || s.allows(d)
	})
}

// uvEnvironment returns the project of uv run and the venv that it would use or create. Either may be "".
func uvEnvironment(fsys *files.FS, o options, c Call, start string) (root, venv string) {
	active := c.Env["VIRTUAL_ENV"]
	root = fsys.Nearest(start, "pyproject.toml")
	if root == "" || o.has("--no-project") || !isUVProject(fsys, root) {
		if named := python.VenvOf(fsys, fsys.Join(c.Cwd, o.last("-p", "--python"))); o.has("-p", "--python") && named != nil {
			return "", named.Root
		} else if above := fsys.Nearest(c.Cwd, ".venv"); active == "" && above != "" {
			return "", filepath.Join(above, ".venv")
		}
		return "", active
	}
	if o.has("--active") && active != "" {
		return root, active
	}
	return root, fsys.Join(workspaceOf(fsys, root), cmp.Or(c.Env["UV_PROJECT_ENVIRONMENT"], ".venv"))
}

func isUVProject(fsys *files.FS, dir string) bool {
	settings, err := tomlfile.Read(fsys, filepath.Join(dir, "pyproject.toml"))
	declares := settings["project"] != nil || settings["dependency-groups"] != nil
	if settings.Table("tool", "uv")["managed"] == false {
		return false
	}
	return err != nil || declares || settings.Table("tool", "uv", "workspace") != nil
}

// wantsOtherPython reports whether the call names a version, such as 3.12, that the venv lacks. uv then replaces the venv.
func wantsOtherPython(fsys *files.FS, o options, c Call, venv string) bool {
	wanted := strings.TrimPrefix(cmp.Or(o.last("-p", "--python"), c.Env["UV_PYTHON"]), "python")
	present := python.VenvOf(fsys, python.InterpreterIn(fsys, venv))
	isVersion := strings.HasPrefix(wanted, "3.") && strings.Trim(wanted, "0123456789.") == ""
	if !isVersion || present == nil || present.Version == "" {
		return false
	}
	// Either may leave out the patch level.
	return !strings.HasPrefix(present.Version+".", wanted+".") && !strings.HasPrefix(wanted, present.Version+".")
}

// workspaceOf returns the root of the workspace that a project is a member of, or the project.
func workspaceOf(fsys *files.FS, member string) string {
	root := fsys.Nearest(filepath.Dir(member), "pyproject.toml")
	if root == "" {
		return member
	}
	settings, _ := tomlfile.Read(fsys, filepath.Join(root, "pyproject.toml")) // a broken one declares no members
	lists := func(key string) bool {
		return slices.ContainsFunc(settings.Strings("tool", "uv", "workspace", key), func(pattern string) bool {
			return matchesSteps(strings.Split(path.Clean(pattern), "/"), strings.Split(files.Rel(root, member), "/"))
		})
	}
	if lists("members") && !lists("exclude") {
		return root
	}
	return member
}

// matchesSteps matches a path against a pattern in which ** stands for any number of directories.
func matchesSteps(pattern, steps []string) bool {
	// reached[i] says that the pattern so far matches the first i steps.
	reached := make([]bool, len(steps)+1)
	reached[0] = true
	for _, part := range pattern {
		next := make([]bool, len(reached))
		for i := range next {
			if part == "**" {
				next[i] = slices.Contains(reached[:i+1], true)
			} else if i > 0 && reached[i-1] {
				next[i], _ = path.Match(part, steps[i-1]) // a bad pattern matches nothing
			}
		}
		reached = next
	}
	return reached[len(steps)]
}

// declaresDependencies reports whether a script has inline metadata, and so an environment of its own.
func declaresDependencies(fsys *files.FS, script string) bool {
	text, _ := fsys.ReadText(script)
	return slices.Contains(files.Lines(text), "# /// script")
}
