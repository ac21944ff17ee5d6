package launcher

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/envfile"
	"selfcheck/checks/internal/project"
	"selfcheck/checks/internal/python"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// uvValued are the flags of uv, uv run and uvx that take a value.
const uvValued = `--directory --project --cache-dir --config-file --color --allow-insecure-host --python-preference --preview-features
	-p --python --python-platform --from -w --with --with-editable --with-requirements --with-executables-from --package --env-file
	--extra --no-extra --group --no-group --only-group --index --default-index -i --index-url --extra-index-url -f --find-links
	--index-strategy --keyring-provider --resolution --prerelease --fork-strategy --exclude-newer --exclude-newer-package --link-mode
	-P --upgrade-package --reinstall-package --refresh-package -C --config-setting --config-settings-package --no-build-package
	--no-binary-package --no-build-isolation-package -c --constraints -b --build-constraints --overrides --torch-backend`

func (w *walk) uv(_ string, c Call, _ *command.Program) Kind {
	o := options{}
	switch rest := o.cut(c.Args, uvValued); {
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
func uvCall(o options, c Call) Call {
	c.Cwd = files.Join(c.Cwd, cmp.Or(o.last("--directory"), c.Env["UV_WORKING_DIR"]))
	for _, file := range o.all("--env-file") {
		loaded, _ := envfile.Read(files.Join(c.Cwd, file)) // it only adds what is not set yet
		c.Env = loaded.With(c.Env)
	}
	return c
}

func (w *walk) uvRun(o options, c Call) Kind {
	w.via("uv run")
	c = uvCall(o, c)
	start := files.Join(c.Cwd, cmp.Or(o.last("--project"), c.Env["UV_PROJECT"]))
	switch {
	case !files.IsDir(c.Cwd):
		return w.at(NoDirectory, c.Cwd)
	case !files.Exists(start):
		return w.at(NoDirectory, start)
	case len(c.Args) == 0:
		return Opaque
	}
	next := Call{c.Args[0], c.Args[1:], c.Env, c.Cwd}
	script := hostedFile(next)
	if o.has("-m", "--module") {
		next.Name, next.Args = "python", append([]string{"-m"}, c.Args...)
	} else if o.has("-s", "--script") || strings.HasSuffix(next.Name, ".py") {
		next.Name, next.Args, script = "python", c.Args, files.Join(c.Cwd, next.Name)
	} else if command.IsPython(next.Name) && python.ParseArgs(next.Args).Script != "" {
		script = files.Join(c.Cwd, python.ParseArgs(next.Args).Script)
	}
	for _, list := range o.all("-w", "--with", "--with-editable") {
		w.Added = append(w.Added, pythonSpec(list, c.Cwd))
	}

	venv := w.uvEnvironment(o, c, start)
	switch ownEnvironment := o.has("--isolated", "--with-requirements") || len(w.Added) > 0 || venv == "" || declaresDependencies(script); {
	case script != "" && !files.Exists(script):
		return w.at(NoScript, script)
	case script != "" && ownEnvironment:
		w.Syncs, w.Cwd = nil, c.Cwd
		return w.at(Code, files.Real(script))
	case o.has("--isolated", "--with-requirements"), venv == "" && len(w.Added) > 0:
		return Opaque
	case venv == "":
		return w.follow(next)
	case !python.IsEnvironment(venv):
		return w.at(NotFetched, venv)
	}
	w.Venv, next.Env = venv, activated(c.Env, venv)
	return w.follow(next)
}

// uvEnvironment returns the venv that uv run would use or create, or "".
func (w *walk) uvEnvironment(o options, c Call, start string) string {
	active := c.Env["VIRTUAL_ENV"]
	root := files.Nearest(start, "pyproject.toml")
	if root == "" || o.has("--no-project") || !isUVProject(root) {
		if named := files.Join(c.Cwd, o.last("-p", "--python")); o.has("-p", "--python") && python.VenvOf(named) != nil {
			return python.VenvOf(named).Root
		} else if above := files.Nearest(c.Cwd, ".venv"); active == "" && above != "" {
			return filepath.Join(above, ".venv")
		}
		return active
	}
	if !o.has("--no-sync") && c.Env["UV_NO_SYNC"] == "" {
		w.Syncs = project.Read(root)
	}
	if o.has("--active") && active != "" {
		return active
	}
	return files.Join(workspaceOf(root), cmp.Or(c.Env["UV_PROJECT_ENVIRONMENT"], ".venv"))
}

func isUVProject(dir string) bool {
	settings, err := tomlfile.Read(filepath.Join(dir, "pyproject.toml"))
	return err != nil || settings["project"] != nil || settings["dependency-groups"] != nil || settings.Table("tool", "uv", "workspace") != nil
}

// workspaceOf returns the root of the workspace that a project is a member of, or the project.
func workspaceOf(member string) string {
	root := files.Nearest(filepath.Dir(member), "pyproject.toml")
	if root == "" {
		return member
	}
	settings, _ := tomlfile.Read(filepath.Join(root, "pyproject.toml")) // a broken one declares no members
	lists := func(key string) bool {
		return slices.ContainsFunc(settings.Strings("tool", "uv", "workspace", key), func(pattern string) bool {
			return slices.Contains(files.Glob(root, pattern), member)
		})
	}
	if lists("members") && !lists("exclude") {
		return root
	}
	return member
}

// declaresDependencies reports whether a script has inline metadata, and so an environment of its own.
func declaresDependencies(script string) bool {
	text, _ := files.ReadText(script)
	return slices.Contains(files.Lines(text), "# /// script")
}
