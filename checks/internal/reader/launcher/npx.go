package launcher

import (
	"cmp"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
)

const npxValued = "-p --package -c --call --cache --prefix --registry --userconfig --loglevel --node-options -w --workspace --script-shell"

// npx looks in the order that npm does: the project, the global install, the cache.
func (w *walk) npx(name string, c Call, _ *executable.Program) Kind {
	o := options{}
	rest := o.cut(c.Args, npxValued)
	w.via(name)
	if name == "npm" {
		if len(rest) == 0 || rest[0] != "exec" && rest[0] != "x" {
			return Opaque
		}
		rest = o.cut(rest[1:], npxValued)
	}
	const maxPackages = 20
	if len(rest) == 0 || len(o.all("-p", "--package")) > maxPackages || o.has("-c", "--call", "-w", "--workspace") {
		return Opaque
	}
	written, bin, args := o.all("-p", "--package"), rest[0], rest[1:]
	if len(written) == 0 {
		written, bin = rest[:1], ""
	}
	w.last.Args = args
	spec := npmSpec(written[0], c.Cwd)
	switch runs := cmp.Or(bin, spec.Name); {
	case runs == "mcp-remote":
		return w.proxy(args)
	case scriptExtensions[runs] != "", slices.Contains(opaqueRunners, runs):
		return w.otherRunner(runs, Call{runs, args, c.Env, c.Cwd}, nil)
	case bin == "" && filepath.IsAbs(rest[0]) && w.Files.IsFile(rest[0]): // npx runs it, even if it is a tarball
		return w.follow(Call{rest[0], args, c.Env, c.Cwd})
	}

	n := npm{w.Files, o, c}
	root := cmp.Or(w.Files.Nearest(files.JoinAsText(c.Cwd, o.last("--prefix")), "package.json", "node_modules"), c.Cwd)
	if file := n.ownBin(root, rest[0]); file != "" && bin == "" {
		w.Package = &Package{NPM: executable.NPMPackageOf(w.Files, w.Files.Real(file))}
		return w.binFile(file)
	}
	key := cacheKey(w.Files, written, c.Cwd)
	for _, one := range written {
		w.Package = n.locate(npmSpec(one, c.Cwd), root, key)
		if w.Package.NPM != nil && w.Package.bin(bin) != "" {
			return w.binFile(w.Package.bin(bin))
		}
	}
	switch p := w.Package; {
	case p.Local != "" && !w.Files.Exists(p.Local):
		return w.at(NoDirectory, p.Local)
	case p.Spec == Spec{}:
		return Opaque
	case p.NPM == nil:
		return NotFetched
	case bin != "":
		// The command may be a dependency's, or any on PATH.
		env := leading(c.Env, filepath.Join(p.Dir, "node_modules/.bin"), filepath.Join(root, "node_modules/.bin"))
		if (executable.Finder{Files: w.Files, Env: env, Cwd: c.Cwd}).Runnable(bin) != nil {
			w.Package = nil
			return w.follow(Call{bin, args, env, c.Cwd})
		}
	}
	w.Detail = cmp.Or(bin, path.Base(w.Package.NPM.Name))
	return NoSuchCommand
}

func (w *walk) binFile(file string) Kind {
	if !w.Files.IsFile(file) {
		return w.at(NoScript, file)
	}
	return w.at(Code, w.Files.Real(file))
}

// bin returns the named command, or the one that npx picks by itself.
func (p *Package) bin(name string) string {
	targets := slices.Compact(slices.Sorted(maps.Values(p.NPM.Bins)))
	if name == "" && len(targets) == 1 {
		return targets[0]
	}
	return p.NPM.Bins[cmp.Or(name, path.Base(p.NPM.Name))]
}

func npmSpec(written, cwd string) Spec {
	if local := strings.TrimPrefix(written, "file:"); local != written || strings.HasPrefix(local, ".") || filepath.IsAbs(local) || strings.HasSuffix(local, ".tgz") && !strings.Contains(local, "://") {
		return Spec{Local: files.JoinAsText(cwd, local)}
	}
	match := regexp.MustCompile(`^((?:@[\w.~-]+/)?[\w.~-]+)(?:@(.*))?$`).FindStringSubmatch(written)
	if match == nil || strings.ContainsAny(match[2], ":/") {
		url, revision, _ := strings.Cut(written, "#")
		if strings.ContainsAny(url, " \t\n=") || !strings.Contains(url, "/") {
			return Spec{}
		}
		return Spec{URL: url}.revised(revision)
	}
	s := Spec{Name: match[1]}
	switch wanted := match[2]; {
	case regexp.MustCompile(`^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$`).MatchString(wanted):
		s.Version = strings.TrimPrefix(wanted, "v")
	case regexp.MustCompile(`^[a-z][a-z-]+$`).MatchString(wanted):
		s.Latest = true
	default:
		s.Range = wanted
	}
	return s
}

// npm holds what one call of npx knows of its settings.
type npm struct {
	fsys *files.FS
	options
	Call
}

// setting reads a directory from the flags, the environment or an .npmrc.
func (n npm) setting(key string) string {
	value := cmp.Or(n.Env["npm_config_"+key], n.Env["NPM_CONFIG_"+strings.ToUpper(key)])
	for _, dir := range []string{n.fsys.Nearest(n.Cwd, "package.json"), n.Env["HOME"]} {
		text, _ := n.fsys.ReadText(filepath.Join(dir, ".npmrc")) // most people have none
		for _, line := range slices.Backward(files.Lines(text)) {
			if name, written, _ := strings.Cut(line, "="); dir != "" && strings.TrimSpace(name) == key {
				value = cmp.Or(value, strings.NewReplacer("~", n.Env["HOME"], "${HOME}", n.Env["HOME"]).Replace(strings.Trim(written, " \t\r\n\"'")))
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
		return filepath.Dir(filepath.Dir(node.File()))
	}
	return ""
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
	if prefix := n.globalPrefix(); prefix != "" {
		dirs = append(dirs, filepath.Join(prefix, "bin"))
	}
	for _, dir := range dirs {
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
