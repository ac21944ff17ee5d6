package launcher

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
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
	local, hasFileScheme := strings.CutPrefix(written, "file:")
	isPath := strings.HasPrefix(local, ".") || filepath.IsAbs(local)
	isTarball := strings.HasSuffix(local, ".tgz") && !strings.Contains(local, "://")
	if hasFileScheme || isPath || isTarball {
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
