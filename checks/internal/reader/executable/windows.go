package executable

// What is particular to Windows. It is built everywhere, so that it is tested everywhere.

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

const onWindows = runtime.GOOS == "windows"

// windowsSpellings returns the file names that a command may stand for, in the order in which they are tried.
// A dot alone makes no extension, as in python3.12.
func windowsSpellings(name, pathext string) []string {
	extensions := strings.FieldsFunc(strings.ToLower(cmp.Or(pathext, ".COM;.EXE;.BAT;.CMD")), func(c rune) bool { return c == ';' })
	var names []string
	ext := strings.ToLower(filepath.Ext(name))
	if ext == ".exe" || IsBatch(name) || slices.Contains(extensions, ext) {
		names = append(names, name)
	}
	for _, ext := range extensions {
		names = append(names, name+ext)
	}
	return names
}

// CommandName returns the name by which a file is typed, which on Windows lacks its extension.
func CommandName(path string) string {
	name := filepath.Base(path)
	if ext := filepath.Ext(name); onWindows && (strings.EqualFold(ext, ".exe") || IsBatch(name)) {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// isStoreStub reports the python.exe that Windows ships, which only opens the Store.
// A Python from the Store has its alias in the same place, and one more in a directory of its own.
func isStoreStub(fsys *files.FS, path string) bool {
	dir := filepath.Dir(path)
	isAlias := strings.HasSuffix(strings.ToLower(filepath.ToSlash(dir)), "/microsoft/windowsapps")
	return isAlias && IsPython(path) && !slices.ContainsFunc(fsys.Names(dir), func(name string) bool {
		return strings.HasPrefix(name, "PythonSoftwareFoundation.") && isPresent(fsys, filepath.Join(dir, name, filepath.Base(path)))
	})
}

// inspectOnWindows goes by a file's extension, as Windows does, and reports whether that settled what it is.
func (f Finder) inspectOnWindows(p *Program, head []byte) bool {
	switch {
	case isStoreStub(f.Files, p.Path()):
		p.Fault = StoreStub
	case IsBatch(p.File()):
		f.followCmdShim(p, string(head))
	case strings.EqualFold(filepath.Ext(p.File()), ".exe"):
		p.Script = f.pythonLauncher(p)
	default:
		return false
	}
	if p.Script != nil && !p.Script.starts() {
		p.Fault = DeadShebang
	}
	return true
}
