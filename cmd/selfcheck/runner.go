package main

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// A runner is a program that fetches selfcheck and starts it.
type runner int

const (
	noRunner runner = iota
	uvx
	pipxRun
	npx
)

// npxVariables are set by npx for its child. The settings npm_config_cache and
// npm_config_prefix are too, but they stay, since they hold the user's own values.
const npxVariables = `COLOR INIT_CWD NODE npm_command npm_execpath npm_node_execpath npm_lifecycle_event npm_lifecycle_script
	npm_package_json npm_package_name npm_package_version npm_config_local_prefix npm_config_package npm_config_yes`

// undoRunner gives h the variables and the directory that the user had, if a runner
// started selfcheck. A runner further up, as in npx jest, is part of what is being checked.
func undoRunner(h *host.Host) runner {
	path, by := h.Env.List("PATH"), startedBy(h)
	switch by {
	case noRunner:
		return by
	case pipxRun:
		h.Env = h.Env.Without("PIP_DISABLE_PIP_VERSION_CHECK", "PIP_USER", "PYTHONIOENCODING", "PYTHONLEGACYWINDOWSSTDIO")
		return by
	case uvx:
		h.Env, path = h.Env.Without("UV"), path[1:]
	case npx:
		// From within a workspace's package, npx moves to the top of that package.
		if dir := h.Env["INIT_CWD"]; h.Files.IsDir(dir) {
			h.Cwd = h.Files.Real(dir)
		}
		// npm's own entries end with this one.
		last := slices.IndexFunc(path, func(dir string) bool { return filepath.Base(dir) == "node-gyp-bin" })
		h.Env, path = h.Env.Without(strings.Fields(envName(npxVariables))...), path[last+1:]
	}
	h.RunnerPath = h.Env["PATH"]
	h.Env = h.Env.With(host.Env{"PATH": strings.Join(path, string(filepath.ListSeparator))})
	return by
}

// startedBy looks at the variables first, so that a direct run reads no file for it.
func startedBy(h *host.Host) runner {
	env := h.Env
	command := filepath.Base(strings.Trim(env[envName("npm_lifecycle_script")], `"'`))
	if env[envName("npm_lifecycle_event")] == "npx" && command == "selfcheck" {
		return npx
	}
	setByPipx := env["PYTHONLEGACYWINDOWSSTDIO"] == "utf-8" && env["PIP_USER"] == "0"
	if env["UV"] == "" && !setByPipx {
		return noRunner
	}
	self, err := os.Executable()
	if err != nil {
		return noRunner
	}
	bin := filepath.Dir(h.Files.Real(self))
	venv, path := filepath.Dir(bin), env.List("PATH")
	leadsPath := len(path) > 0 && h.Files.Same(path[0], bin)
	switch {
	case setByPipx && h.Files.Exists(filepath.Join(venv, "pipx_metadata.json")):
		return pipxRun
	case leadsPath && isUVTool(h.Files, venv):
		return uvx
	}
	return noRunner
}

// isUVTool reports an environment in uv's cache, or one of uv tool install. A project's venv is neither.
func isUVTool(fsys *files.FS, venv string) bool {
	return strings.HasPrefix(filepath.Base(filepath.Dir(venv)), "archive-v") || fsys.Exists(filepath.Join(venv, "uv-receipt.toml"))
}

// envName spells a name as host.Env holds it.
func envName(name string) string {
	if runtime.GOOS == "windows" {
		return strings.ToUpper(name)
	}
	return name
}

// lostPythonPath says what cannot be undone: pipx run removes PYTHONPATH and
// then replaces its own process, so no trace of the value is left.
func (p *program) lostPythonPath(check *checks.Check, settings map[string]checks.Setting) (lost report.Unchecked, matters bool) {
	if p.runner != pipxRun || checks.SelectsProcess(settings) {
		return lost, false
	}
	lost = report.Unchecked{What: say("your PYTHONPATH, which pipx run removes"), Hint: say("start selfcheck with uvx, or install it with pipx install")}
	return lost, takes(check, checks.PythonKey)
}
