package manager

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
)

// poetryStem is the name of a project's environments, up to the version of Python. root is a real path.
func poetryStem(name, root string) string {
	name = strings.ReplaceAll(pyname.Identifier(cmp.Or(name, "non-package-mode")), "_", "-")
	if runtime.GOOS == "windows" {
		root = strings.ToLower(root)
	}
	sum := sha256.Sum256([]byte(root))
	return name[:min(len(name), 42)] + "-" + base64.URLEncoding.EncodeToString(sum[:])[:8]
}

// IsPoetrysFor reports whether Poetry named an environment after that project in that real directory.
func IsPoetrysFor(prefix, name, root string) bool {
	return strings.HasPrefix(filepath.Base(prefix), poetryStem(name, root)+"-py")
}

// PoetryEnvironment returns the environment that Poetry keeps outside the project
// in dir. It is "" when there is none, or several of which none was chosen.
func PoetryEnvironment(h *host.Host, dir string) string {
	doc := settings(h.Files, dir, "pyproject.toml")
	if doc == nil {
		return ""
	}
	config := readPoetryConfig(h, dir)
	_, defaultCache := poetryDirs(h)
	cache := cmp.Or(config.get("cache-dir"), defaultCache)
	home := cmp.Or(config.get("virtualenvs", "path"), filepath.Join(cache, "virtualenvs"))
	home = h.AbsFrom(dir, strings.ReplaceAll(home, "{cache-dir}", cache))

	stem := poetryStem(nameIn(doc), h.Files.Real(dir))
	chosen := settings(h.Files, home, "envs.toml").String(stem, "minor")
	if found := h.Files.Glob(home, stem+"-py"+cmp.Or(chosen, "*")); len(found) == 1 {
		return found[0]
	}
	return ""
}

// PoetryMakesEnvironments is false where Poetry is told to install into the Python that it finds, as in many images.
func PoetryMakesEnvironments(h *host.Host, dir string) bool {
	create := strings.ToLower(readPoetryConfig(h, dir).get("virtualenvs", "create"))
	return create != "false" && create != "0"
}

// poetryConfig holds the sources of Poetry's settings, of which the first wins.
type poetryConfig struct {
	env   host.Env
	files []tomlfile.Table
}

func readPoetryConfig(h *host.Host, dir string) poetryConfig {
	configDir, _ := poetryDirs(h)
	configDir = cmp.Or(h.Env["POETRY_CONFIG_DIR"], configDir)
	return poetryConfig{h.Env, []tomlfile.Table{settings(h.Files, dir, "poetry.toml"), settings(h.Files, configDir, "config.toml")}}
}

func (c poetryConfig) get(keys ...string) string {
	if value := c.env["POETRY_"+strings.ToUpper(strings.ReplaceAll(strings.Join(keys, "_"), "-", "_"))]; value != "" {
		return value
	}
	last := len(keys) - 1
	for _, file := range c.files {
		if value, set := file.Table(keys[:last]...)[keys[last]]; set {
			return fmt.Sprint(value)
		}
	}
	return ""
}

func poetryDirs(h *host.Host) (config, cache string) {
	home := cmp.Or(h.Env["HOME"], h.User.Home)
	config, cache = filepath.Join(home, ".config"), filepath.Join(home, ".cache")
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(h.Env["APPDATA"], "pypoetry"), filepath.Join(h.Env["LOCALAPPDATA"], "pypoetry", "Cache")
	case "darwin":
		config, cache = filepath.Join(home, "Library", "Application Support"), filepath.Join(home, "Library", "Caches")
	}
	return filepath.Join(cmp.Or(h.Env["XDG_CONFIG_HOME"], config), "pypoetry"), filepath.Join(cmp.Or(h.Env["XDG_CACHE_HOME"], cache), "pypoetry")
}
