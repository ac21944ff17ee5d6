package launcher

import (
	"cmp"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
)

// npm holds what one call of npx knows of its settings.
type npm struct {
	fsys *files.FS
	options
	Call
}

// setting reads a directory from the flags, the environment or an .npmrc.
func (n npm) setting(key string) string {
	value := cmp.Or(n.Env["npm_config_"+key], n.Env["NPM_CONFIG_"+strings.ToUpper(key)])
	for _, dir := range []string{n.fsys.Nearest(n.Cwd, "package.json"), cmp.Or(n.Env["HOME"], n.Env["USERPROFILE"])} {
		text, _ := n.fsys.ReadText(filepath.Join(dir, ".npmrc")) // most people have none
		for _, line := range slices.Backward(files.Lines(text)) {
			if name, written, _ := strings.Cut(line, "="); dir != "" && strings.TrimSpace(name) == key {
				home := strings.NewReplacer("~", n.Env["HOME"], "${HOME}", n.Env["HOME"])
				value = cmp.Or(value, home.Replace(strings.Trim(written, " \t\r\n\"'")))
			}
		}
	}
	return value
}

func (n npm) globalPrefix() string {
	if prefix := n.setting("prefix"); prefix != "" {
		return files.JoinAsText(n.Cwd, prefix)
	}
	if node := (executable.Finder{Files: n.fsys, Env: n.Env, Cwd: n.Cwd}).Runnable("node"); node != nil {
		if runtime.GOOS == "windows" {
			return n.windowsPrefix(filepath.Dir(node.File()))
		}
		return filepath.Dir(filepath.Dir(node.File()))
	}
	return ""
}

// windowsPrefix is Node's own directory, unless its installer has left the npmrc that moves it.
func (n npm) windowsPrefix(nodeDir string) string {
	if builtin, _ := n.fsys.ReadText(filepath.Join(nodeDir, "node_modules/npm/npmrc")); strings.Contains(builtin, "${APPDATA}") {
		return filepath.Join(n.Env["APPDATA"], "npm")
	}
	return nodeDir
}

// ownBin returns a command of that name that the project or the user has installed, or "".
func (n npm) ownBin(root, name string) string {
	if own := executable.ReadNPMPackage(n.fsys, root); own != nil && own.Bins[name] != "" {
		return own.Bins[name]
	}
	var dirs []string
	for dir := range files.Upwards(root) {
		dirs = append(dirs, filepath.Join(dir, "node_modules/.bin"))
	}
	if prefix := n.globalPrefix(); prefix != "" && runtime.GOOS == "windows" {
		dirs = append(dirs, prefix)
	} else if prefix != "" {
		dirs = append(dirs, filepath.Join(prefix, "bin"))
	}
	for _, dir := range dirs {
		if shim := filepath.Join(dir, name+".cmd"); runtime.GOOS == "windows" && !executable.IsPath(name) && n.fsys.IsFile(shim) {
			return executable.Finder{Files: n.fsys, Env: n.Env}.Inspect(shim).File()
		}
		if file := filepath.Join(dir, name); !executable.IsPath(name) && n.fsys.IsFile(file) {
			return file
		}
	}
	return ""
}

func (n npm) locate(spec Spec, root string, key string) *Package {
	p := &Package{Spec: spec}
	if n.fsys.IsDir(spec.Local) { // npm links a folder, and makes no copy
		p.Dir, p.NPM = spec.Local, executable.ReadNPMPackage(n.fsys, spec.Local)
		return p
	}
	trees := []string{root}
	if prefix := n.globalPrefix(); prefix != "" && !n.has("-p", "--package") {
		trees = append(trees, filepath.Join(prefix, "lib"))
	}
	for _, tree := range trees {
		found := executable.ReadNPMPackage(n.fsys, filepath.Join(tree, "node_modules", spec.Name))
		if found != nil && spec.allowsNPMVersion(found.Version) {
			p.Dir, p.NPM = found.Dir, found
			return p
		}
	}
	p.Dir, p.Cached = filepath.Join(n.cache(), "_npx", key), true
	name := spec.Name
	if asked := executable.ReadNPMPackage(n.fsys, p.Dir); name == "" && asked != nil && len(asked.Dependencies) == 1 {
		name = asked.Dependencies[0]
	}
	if name != "" {
		p.NPM = executable.ReadNPMPackage(n.fsys, filepath.Join(p.Dir, "node_modules", name))
	}
	if p.NPM != nil && spec.Local != "" && repacked(n.fsys, spec.Local, p.Dir, name) {
		p.NPM, p.Outdated = nil, true
	}
	return p
}

// repacked reports whether a tarball is not the one in a cache folder's lock file.
func repacked(fsys *files.FS, tarball, dir, name string) bool {
	var lock struct {
		Packages map[string]struct{ Integrity string }
	}
	readJSON(fsys, filepath.Join(dir, "package-lock.json"), &lock)
	recorded, ok := strings.CutPrefix(lock.Packages["node_modules/"+name].Integrity, "sha512-")
	return ok && recorded != base64.StdEncoding.EncodeToString(digest(fsys, tarball, sha512.New()))
}

func (n npm) cache() string {
	standard := filepath.Join(n.Env["HOME"], ".npm")
	if runtime.GOOS == "windows" {
		standard = filepath.Join(n.Env["LOCALAPPDATA"], "npm-cache")
	}
	return files.JoinAsText(n.Cwd, cmp.Or(n.last("--cache"), n.setting("cache"), standard))
}

// cacheKey hashes the specs as they were typed, with folders made absolute.
func cacheKey(fsys *files.FS, specs []string, cwd string) string {
	specs = slices.Clone(specs)
	for i, written := range specs {
		if local := npmSpec(written, cwd).Local; fsys.IsDir(local) {
			specs[i] = local
		}
	}
	slices.Sort(specs)
	sum := sha512.Sum512([]byte(strings.Join(specs, "\n")))
	return hex.EncodeToString(sum[:8])
}
