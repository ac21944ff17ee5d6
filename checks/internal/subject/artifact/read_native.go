package artifact

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// nativeEndings are those of C, C++, Cython and Rust.
const nativeEndings = ".c .h .cc .cpp .cxx .hh .hpp .hxx .pyx .pxd .pxi .rs"

// NativeSources returns the C, C++, Cython and Rust files of a project, tests and generated files aside.
func NativeSources(r *core.Readers, place checkout.Place) ([]string, error) {
	sources, err := SourceFiles(r, place.Real, "", checkout.ReadStatus(r, place), false)
	return slices.DeleteFunc(sources, func(file string) bool {
		return !words.In(filepath.Ext(file), nativeEndings) || isByCython(r.Files, file) || liesApart(r.Files, place.Real, file)
	}), err
}

func isByCython(fsys *files.FS, file string) bool {
	stem := strings.TrimSuffix(file, filepath.Ext(file))
	return words.In(filepath.Ext(file), ".c .cpp") && fsys.Exists(stem+".pyx")
}

// liesApart reports whether a file is in a build's own tree, among benchmarks, or in another project below root.
func liesApart(fsys *files.FS, root, file string) bool {
	for dir := range files.Upwards(filepath.Dir(file)) {
		if dir == root {
			break
		}
		if words.In(filepath.Base(dir), "build _build _skbuild target dist benches benchmarks site-packages") || project.IsRoot(fsys, dir) {
			return true
		}
	}
	return false
}

// IsExtension reports whether a file is named like a compiled Python module.
func IsExtension(file string) bool {
	return strings.HasSuffix(file, ".so") || strings.HasSuffix(file, ".pyd")
}

// feedsExtension leaves out the Python files beside an extension. Its namesake
// stays, which Cython or mypyc may have compiled, and so does the script that builds it.
func feedsExtension(extension, source string) bool {
	name := filepath.Base(source)
	if !words.In(filepath.Ext(name), ".py .pyi .typed") {
		return true
	}
	return name == "setup.py" || name == pyname.Top(filepath.Base(extension))+".py"
}
