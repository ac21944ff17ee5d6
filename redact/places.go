package redact

import (
	"path"
	"slices"
	"strings"

	"selfcheck/internal/memo"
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

// undottedStores are the installers' directories in a home that have no leading dot.
var undottedStores = []string{
	"miniconda3", "anaconda3", "miniforge3", "mambaforge", "micromamba", "go/bin", "go/pkg", "Library/Python", "Library/pnpm",
}

// sharedDirs are where any program, a private one too, makes a directory of its
// own name. Each stands before those that contain it.
var sharedDirs = []string{
	".local/share", ".local/state", ".local/lib", ".local/lib64", ".local", ".config", ".cache",
	"Library/Application Support", "Library/Caches", "Library", "AppData/Local/Programs", "AppData/Local", "AppData/Roaming",
}

// A tool is known by its name in lower case, after a dot in a home or without one in a shared directory.
const (
	// installers name what lies below them after packages, versions and digests.
	installers = "uv pip pipx pyenv rye pdm poetry pypoetry hatch pixi conda mamba micromamba miniconda miniconda3 anaconda3 miniforge3 " +
		"python virtualenv pre-commit asdf mise rtx proto nvm fnm fnm_multishells nodenv n volta npm npm-cache npm-global npm-packages pnpm pnpm-store " +
		"yarn bun deno node node_modules corepack cargo rustup go go-build goenv rbenv rvm gem sdkman m2 gradle dotnet " +
		"nix-profile linuxbrew homebrew"
	// applications have directories that people add to, so only fixedNames are shown below them.
	applications = "bin claude claude-code codex cursor vscode vscode-server vscode-insiders code vscodium gemini zed continue opencode " +
		"codeium windsurf cline roo goose block kiro amazonq copilot github-copilot lmstudio lingtai lingtai-tui prime jupyter ipython " +
		"docker ssh aws git systemd environment.d fish direnv"
	fixedNames = "bin user settings config mcp mcpservers globalstorage extensions plugins skills local versions profiles runtime " +
		"agent venv kernel-venv kernels logs conf.d saoudrizwan.claude-dev rooveterinaryinc.roo-cline"
	startupFiles = ".profile .bashrc .bash_profile .bash_login .zshrc .zshenv .zprofile .zlogin .envrc .pam_environment " +
		".tool-versions .python-version .nvmrc .node-version .npmrc .yarnrc .condarc .netrc .pypirc .gitconfig"
	// Below a system or installer's directory, these hold directories that a person named.
	personalHolders = "envs .envs env virtualenvs .virtualenvs .venvs virtual worktrees .worktrees projects workspace workspaces " +
		"environments-v2 kernels src app home Users root Temp tmp shm .Trash Trash"
	packageHolders   = "site-packages dist-packages node_modules"
	conventionalDirs = ".. bin sbin src lib lib64 libexec build dist target debug release shims versions Cellar Scripts " +
		"__pycache__ mcp .vscode .cursor .codex .gemini .zed .continue .opencode .claude .claude-plugin .github mcpServers"
	fileExtensions = "py pyc pyi pyd pyx pth so dylib dll exe egg whl zip js mjs cjs ts tsx jsx go mod rs c h cc cpp hpp java rb sh " +
		"jar war class node wasm pyz pl php lua bat cmd ps1 service plist gz tgz sql sqlite3 ipynb " +
		"json jsonc jsonl toml yaml yml cfg ini conf env txt md log pid lock sock csv db sqlite html xml pem"
)

// A tool makes these venvs, and names them after a distribution, a digest or itself.
var (
	toolVenvHolders = []string{"/uv/tools", "/pipx/venvs", "/pipx/.cache", "/.cache/pipx", "/archive-v0", "/builds-v0"}
	toolVenvs       = []string{"/.lingtai-tui/runtime/venv", "/agent/kernel-venv", "/pipx/shared", "/pypoetry/venv", "/libexec"}
)

// publicPrefix returns the system or tool directory that name lies in, or "".
func (p *paths) publicPrefix(name string) string {
	h, inHome := p.homeOf(name)
	if !inHome {
		if dir, _ := cutDir(name, systemDirs); !holdsChosenName(name) {
			return dir
		}
		return ""
	}
	rest := strings.TrimPrefix(name[len(h.dir):], "/")
	if dir := toolDir(rest, p.isFile(name)); dir != "" {
		return h.dir + "/" + dir
	}
	return ""
}

// toolDir returns the tool's directory that a path within a home lies in, or
// "" if a person may have chosen any of the names in it.
func toolDir(name string, isFile bool) string {
	if store, below := cutDir(name, undottedStores); store != "" {
		return installerDir(store, below)
	}
	shared, rest := cutDir(name, sharedDirs)
	first, below, _ := strings.Cut(rest, "/")
	dir := path.Join(shared, first)
	tool, dotted := strings.CutPrefix(lower(first), ".")
	switch {
	case shared == "" && !dotted:
		return ""
	case below == "" && (first == "" || isFile):
		return dir
	case words.In(tool, installers), shared != "" && strings.HasPrefix(tool, "python3."):
		return installerDir(dir, below)
	case words.In(tool, applications) && hasOnlyFixedNames(below, isFile):
		return dir
	}
	return ""
}

func installerDir(dir, below string) string {
	if holdsChosenName(path.Join(dir, below)) {
		return ""
	}
	return dir
}

// cutDir parts name after the first of dirs that it lies in.
func cutDir(name string, dirs []string) (dir, below string) {
	for _, dir := range dirs {
		if isWithin(name, dir) {
			return dir, strings.TrimPrefix(name[len(dir):], "/")
		}
	}
	return "", name
}

func hasOnlyFixedNames(name string, isFile bool) bool {
	parts := strings.Split(lower(name), "/")
	if isFile || name == "" {
		parts = parts[:len(parts)-1]
	}
	for _, part := range parts {
		switch {
		case words.In(part, packageHolders):
			return true
		case !isFixedName(part) && !isReleaseName(part):
			return false
		}
	}
	return true
}

func isFixedName(name string) bool {
	return words.In(name, fixedNames) || words.In(name, applications) || words.In(name, conventionalDirs)
}

func holdsChosenName(name string) bool {
	parts := strings.Split(path.Clean(name), "/")
	for i, part := range parts[:len(parts)-1] {
		next := parts[i+1]
		switch {
		case words.In(part, packageHolders), words.In(part, "go Cellar"):
			return false
		case words.In(part, personalHolders), next == "venvs" && !strings.HasSuffix(part, "pipx"):
			return true
		case part == "versions" && !isReleaseName(next): // pyenv keeps named venvs beside its Pythons
			return true
		}
	}
	return false
}

var releaseName = memo.Pattern(`^(?i:(?:v|c?python|pypy|graalpy|miniconda|miniforge|mambaforge|anaconda)-?)?\d[\d.]*(?:$|(?:a|b|rc|t)\d*$|[-+](?:\d|dev$|latest$|linux|macos|windows))|^node$`)

func isReleaseName(name string) bool { return releaseName().MatchString(name) }

// isToolsOwn reports whether what looks like a venv, below a public prefix, has a name that no person chose.
func (p *paths) isToolsOwn(dir string) bool {
	endsIn := func(name string, ends []string) bool {
		return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(name, end) })
	}
	if endsIn(dir, toolVenvs) || endsIn(path.Dir(dir), toolVenvHolders) {
		return true
	}
	// An installation of Python has the layout of a venv, without its pyvenv.cfg.
	base := path.Base(dir)
	return (isReleaseName(base) || words.In(base, installers)) && !p.disk.Exists(dir+"/pyvenv.cfg")
}

var versionedLibrary = memo.Pattern(`\.so(?:\.\d+)+$`)

// namedLikeFile reports whether the last part of name is a file's, by its spelling alone.
func namedLikeFile(name string) bool {
	isLibrary := strings.Contains(name, ".so.") && versionedLibrary().MatchString(name)
	return isLibrary || words.In(strings.TrimPrefix(path.Ext(name), "."), fileExtensions) || words.In(path.Base(name), startupFiles)
}
