package redact

import (
	"path"
	"slices"
	"strings"

	"selfcheck/internal/words"
)

// systemDirs hold what packages put there, and no names that a person chose.
var systemDirs = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc", "/dev", "/proc", "/sys", "/snap", "/nix/store", "/gnu/store",
	"/opt/homebrew", "/opt/local", "/opt/conda", "/opt/miniconda3", "/opt/anaconda3", "/opt/miniforge3",
	"/opt/hostedtoolcache", "/opt/python", "/opt/pyenv", "/opt/pipx", "/opt/rh", "/home/linuxbrew/.linuxbrew",
	"/Library", "/System/Library", "/Applications",
	"C:/Windows", "C:/Program Files", "C:/Program Files (x86)", "C:/ProgramData",
}

// toolDirs are the directories of tools in a home that have no leading dot.
var toolDirs = []string{
	"miniconda3", "anaconda3", "miniforge3", "mambaforge", "micromamba", "go/bin", "go/pkg",
	"Library/Application Support", "Library/Caches", "Library/Jupyter", "Library/Python", "Library/pnpm",
	"AppData/Local", "AppData/Roaming",
}

const (
	// Below a system or tool directory, these hold directories that a person named.
	personalHolders = "envs .envs virtualenvs .virtualenvs .venvs virtual worktrees .worktrees projects workspace workspaces " +
		"environments-v2 kernels src app home Users root Temp tmp shm .Trash Trash"
	conventionalDirs = ".. bin sbin src lib lib64 libexec build dist target debug release shims versions Cellar Scripts " +
		"__pycache__ mcp .vscode .cursor .codex .gemini .zed .continue .opencode .claude mcpServers"
	fileExtensions = "py pyc pyi pyd pyx pth so dylib dll exe egg whl zip js mjs cjs ts tsx jsx go mod rs c h cc cpp java rb sh " +
		"json jsonc jsonl toml yaml yml cfg ini conf env txt md log pid lock sock csv db sqlite html xml pem"
)

// publicPrefix returns the system or tool directory that name lies in, or "".
func (p *paths) publicPrefix(name string) string {
	prefix, rest := "", name
	candidates := systemDirs
	if h, ok := p.homeOf(name); ok {
		prefix, rest = h.dir+"/", strings.TrimPrefix(name[len(h.dir):], "/")
		candidates = toolDirs
		if first, _, _ := strings.Cut(rest, "/"); strings.HasPrefix(first, ".") {
			candidates = []string{first}
		}
	}
	i := slices.IndexFunc(candidates, func(dir string) bool { return rest == dir || strings.HasPrefix(rest, dir+"/") })
	if i < 0 || holdsChosenName(rest) {
		return ""
	}
	return prefix + candidates[i]
}

func holdsChosenName(name string) bool {
	parts := strings.Split(path.Clean(name), "/")
	for i, part := range parts[:len(parts)-1] {
		next := parts[i+1]
		switch {
		case words.In(part, "site-packages dist-packages node_modules go Cellar"):
			return false
		case words.In(part, personalHolders), part == "pdm" && next == "venvs":
			return true
		case part == "versions" && !isReleaseName(next): // pyenv keeps named venvs beside its Pythons
			return true
		}
	}
	return false
}

func isReleaseName(name string) bool {
	return isDigit(name[0]) || slices.ContainsFunc([]string{"pypy", "graalpy", "miniconda", "miniforge", "anaconda", "node"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
