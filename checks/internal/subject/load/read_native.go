package load

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

func readNative(fsys *files.FS, l *PythonLoad) Native {
	in := l.Interpreter
	native := Native{Builds: readBuilds(fsys, l.Libraries)}
	chosen := func(file string) ChosenLibrary {
		return ChosenLibrary{file, variableLeadingTo(fsys, in.Launch.Env, in.Launch.Cwd, file)}
	}
	if l.Failure != nil && l.Failure.Kind == pyload.MissingSymbolVersion && l.Failure.Provider != "" {
		native.Lacking = chosen(fsys.Real(l.Failure.Provider))
	}
	var environment []string
	for _, prefix := range []string{in.Prefix, in.BasePrefix} {
		if prefix = fsys.Real(prefix); !slices.Contains([]string{"/", "/usr", "/usr/local"}, prefix) {
			environment = append(environment, prefix)
		}
	}
	system := []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/nix/store"}
	shipped := shippedLibraries(l.Dists)
	for _, library := range l.Libraries {
		holds := func(dir string) bool { return files.Within(library.File, dir) }
		if dist.InSite(library.File) || slices.ContainsFunc(environment, holds) {
			continue
		}
		if !slices.ContainsFunc(system, holds) {
			native.Outside = append(native.Outside, chosen(library.File))
		}
		name := cmp.Or(library.Soname, filepath.Base(library.File))
		own, isShipped := shipped[name]
		if !isShipped && fsys.IsDir(filepath.Join(in.BasePrefix, "conda-meta")) {
			own.Installed = filepath.Join(in.BasePrefix, "lib", name)
		}
		loadedToo := slices.ContainsFunc(l.Libraries, func(other pyload.Library) bool { return fsys.Same(other.File, own.Installed) })
		if fsys.IsFile(own.Installed) && !loadedToo && !sameBuild(fsys, own.Installed, library.File) {
			own.ChosenLibrary = chosen(library.File)
			native.Replacements = append(native.Replacements, own)
		}
	}
	return native
}

// shippedLibraries returns the libraries of the distributions, by file name.
func shippedLibraries(dists []*dist.Dist) map[string]Replacement {
	shipped := map[string]Replacement{}
	for _, d := range dists {
		for rel := range d.Record {
			if name := filepath.Base(rel); strings.Contains(name, ".so") {
				shipped[name] = Replacement{Installed: filepath.Join(d.Site, rel), By: d}
			}
		}
	}
	return shipped
}

// readBuilds goes by sonames, since unrelated libraries share file names.
func readBuilds(fsys *files.FS, libraries []pyload.Library) map[string][]string {
	builds := map[string][]string{}
	for _, library := range libraries {
		known := builds[library.Soname]
		if library.Soname != "" && !slices.ContainsFunc(known, func(file string) bool { return sameBuild(fsys, file, library.File) }) {
			builds[library.Soname] = append(known, library.File)
		}
	}
	for soname, found := range builds {
		if len(found) < 2 {
			delete(builds, soname)
		}
	}
	return builds
}

// sameBuild compares sizes and first pages, which hold the linker's build id. A library may be gigabytes long.
func sameBuild(fsys *files.FS, a, b string) bool {
	const compared = 1 << 20
	infoA, errA := fsys.Stat(a)
	infoB, errB := fsys.Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	headA, errA := fsys.Head(a, compared)
	headB, errB := fsys.Head(b, compared)
	return errA == nil && errB == nil && bytes.Equal(headA, headB)
}

// variableLeadingTo returns the loader's variable that names a library or its directory, or "".
func variableLeadingTo(fsys *files.FS, env host.Env, cwd, library string) string {
	for _, file := range strings.FieldsFunc(env["LD_PRELOAD"], func(c rune) bool { return c == ':' || c == ' ' }) {
		if fsys.Same(fsys.Join(cwd, file), library) {
			return "LD_PRELOAD"
		}
	}
	for _, dir := range env.List("LD_LIBRARY_PATH") {
		dir = fsys.Join(cwd, dir)
		stem, _, _ := strings.Cut(filepath.Base(library), ".so")
		if slices.ContainsFunc(fsys.Glob(dir, stem+".so*"), func(file string) bool { return fsys.Same(file, library) }) {
			return "LD_LIBRARY_PATH"
		}
	}
	return ""
}
