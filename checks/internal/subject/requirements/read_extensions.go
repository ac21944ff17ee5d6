package requirements

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

// recordedExtensions returns the extensions that a distribution, which may be nil, lists within a module, or "" for all.
func recordedExtensions(d *dist.Dist, module string) []string {
	if d == nil {
		return nil
	}
	var found []string
	for rel := range d.Record {
		if !artifact.IsExtension(rel) || project.IsIncidental(rel) {
			continue
		}
		if own := pyname.OfFile(rel); own != "" && (module == "" || pyname.Within(own, module)) {
			found = append(found, filepath.Join(d.Site, rel))
		}
	}
	return found
}

// extensionsOf returns the extensions in the package that an import has found.
func extensionsOf(r *core.Readers, im *imports.Import) []string {
	level := im.Deciding()
	c := level.Loads
	if c == nil || c.Standard() || c.Kind == python.Namespace {
		return nil
	}
	// Some editable installs keep the extensions in the environment.
	found := recordedExtensions(c.Owner, level.Name)
	if c.Copied && c.Owner.Record != nil {
		return found
	}
	// What cannot be listed cannot be imported either.
	inPackage, _ := r.Walker.Files(r.Ctx, c.Place(), func(path string, isDir bool) bool {
		if isDir {
			return !pyname.IsIdentifier(filepath.Base(path)) || project.IsIncidental(filepath.Base(path)+"/")
		}
		return !artifact.IsExtension(path)
	})
	found = append(found, slices.DeleteFunc(inPackage, func(path string) bool { return !artifact.IsExtension(path) })...)
	if c.Project != nil && c.IsPackage {
		// A project's own top-level extension lies beside its package.
		found = append(found, slices.DeleteFunc(r.Files.Glob(filepath.Dir(c.Place()), "_*"), func(path string) bool {
			return !artifact.IsExtension(path)
		})...)
	}
	return found
}

// ReadExtensions sorts extensions by whether they load, and dates them if they have a project. d may be nil.
func ReadExtensions(r *core.Readers, in *interpreter.Interpreter, d *dist.Dist, projectDir string, paths []string) *Extensions {
	e := &Extensions{Interpreter: in, Dist: d, Project: projectDir}
	var loading []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if python.Loads(in.Suffixes, path) {
			loading = append(loading, path)
		} else if isTagged(path) && !hasStandIn(r.Files, path, in.Suffixes) {
			e.Foreign = append(e.Foreign, path)
		}
	}
	if projectDir == "" || len(loading) == 0 {
		return e
	}
	place := checkout.ReadPlace(r, projectDir)
	status := checkout.ReadStatus(r, place)
	gitAnswered := status != nil && status.Err == nil
	e.Built = dated(r.Files, slices.DeleteFunc(loading, func(path string) bool {
		// The date of a committed file is that of the checkout.
		committed := gitAnswered && files.Within(path, place.Path) && status.Tracks(r.Files.Real(path))
		return committed || isHidden(r.Files, path, in.Suffixes)
	}))
	sources, err := artifact.NativeSources(r, place)
	e.Sources, e.Err = dated(r.Files, sources), err
	return e
}

// isTagged tells an extension for one Python from a plain library, such as libz.1.so.
func isTagged(path string) bool {
	_, suffix, _ := strings.Cut(filepath.Base(path), ".")
	return slices.ContainsFunc([]string{"cpython-", "cp3", "pypy", "graalpy", "abi3"}, func(tag string) bool { return strings.HasPrefix(suffix, tag) })
}

func withoutSuffix(path string) string {
	return filepath.Join(filepath.Dir(path), pyname.Top(filepath.Base(path)))
}

// hasStandIn reports whether the module of an extension loads from another file.
func hasStandIn(fsys *files.FS, path string, suffixes []string) bool {
	return slices.ContainsFunc(append([]string{".py"}, suffixes...), func(suffix string) bool { return fsys.Exists(withoutSuffix(path) + suffix) })
}

// isHidden reports whether Python prefers another build of the same module.
func isHidden(fsys *files.FS, path string, suffixes []string) bool {
	first := slices.IndexFunc(suffixes, func(suffix string) bool { return fsys.Exists(withoutSuffix(path) + suffix) })
	return first >= 0 && withoutSuffix(path)+suffixes[first] != path
}

func dated(fsys *files.FS, paths []string) []DatedFile {
	var all []DatedFile
	for _, path := range paths {
		if info, err := fsys.Stat(path); err == nil {
			all = append(all, DatedFile{path, info.ModTime()})
		}
	}
	return all
}
