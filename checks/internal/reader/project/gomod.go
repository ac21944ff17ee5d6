package project

import (
	"go/build"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"selfcheck/internal/files"
)

// GoModule returns the module path that dir's go.mod declares, or "".
func GoModule(fsys *files.FS, dir string) string {
	text, _ := fsys.ReadText(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath([]byte(text))
}

// deepestCommand bounds the search, since a stray go.mod may stand above a whole home.
const deepestCommand = 4

// GoCommands returns the names that go build would give the main packages of
// the module whose root is dir. With a name, it looks for that one alone.
func GoCommands(fsys *files.FS, dir, only string) []string {
	modulePath := GoModule(fsys, dir)
	context := build.Default
	context.OpenFile = func(name string) (io.ReadCloser, error) {
		file, _, err := fsys.Open(name)
		if err != nil {
			return nil, err
		}
		return file, nil
	}
	var names []string
	_ = fsys.WalkDir(dir, func(at string, entry fs.DirEntry, err error) error { // an unreadable directory names no command
		if err != nil || !entry.IsDir() {
			return nil
		}
		if at != dir && isOutsideModule(fsys, at) || strings.Count(files.Rel(dir, at), "/") >= deepestCommand {
			return fs.SkipDir
		}
		importPath, _, _ := module.SplitPathVersion(path.Join(modulePath, files.Rel(dir, at)))
		name := path.Base(importPath)
		if only != "" && name != only {
			return nil
		}
		if found, _ := context.ImportDir(at, 0); found.IsCommand() && len(found.GoFiles)+len(found.CgoFiles) > 0 {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func isOutsideModule(fsys *files.FS, dir string) bool {
	name := filepath.Base(dir)
	hidden := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
	foreign := name == "testdata" || name == "vendor" || name == "node_modules"
	return hidden || foreign || fsys.Exists(filepath.Join(dir, "go.mod"))
}
