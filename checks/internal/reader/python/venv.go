package python

import (
	"cmp"
	"path/filepath"
	"runtime"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
)

// A Venv is what pyvenv.cfg recorded when a virtual environment was made.
type Venv struct {
	Root string
	// Home is the directory of the base interpreter.
	Home    string
	Version string
	// ByUV reports whether uv made it, which leaves out pip.
	ByUV bool
}

// VenvOf returns the venv that an interpreter belongs to, or nil.
func VenvOf(fsys *files.FS, interpreter string) *Venv {
	bin := filepath.Dir(interpreter)
	for _, root := range []string{filepath.Dir(bin), bin} {
		text, err := fsys.ReadText(filepath.Join(root, "pyvenv.cfg"))
		if err != nil {
			continue
		}
		settings := map[string]string{}
		for line := range strings.Lines(text) {
			key, value, _ := strings.Cut(line, "=")
			settings[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
		}
		return &Venv{Root: root, Home: settings["home"], Version: cmp.Or(settings["version"], settings["version_info"]), ByUV: settings["uv"] != ""}
	}
	return nil
}

// IsEnvironment reports whether dir is the root of a venv or a conda environment.
func IsEnvironment(fsys *files.FS, dir string) bool {
	return fsys.Exists(filepath.Join(dir, "pyvenv.cfg")) || fsys.Exists(filepath.Join(dir, "conda-meta"))
}

// InterpreterIn returns the python of an environment, whether or not it is there.
func InterpreterIn(fsys *files.FS, root string) string {
	names := []string{"bin/python", "bin/python3"}
	if runtime.GOOS == "windows" {
		names = []string{`Scripts\python.exe`, "python.exe"}
	}
	for _, name := range names {
		if _, err := fsys.Lstat(filepath.Join(root, name)); err == nil {
			return filepath.Join(root, name)
		}
	}
	return filepath.Join(root, names[0])
}

// Minor cuts a version down to its first two numbers.
func Minor(version string) string {
	parts := strings.SplitN(version, ".", 3)
	return strings.Join(parts[:min(2, len(parts))], ".")
}

// VersionIn returns the X.Y of a pythonX.Y directory in path, or "".
func VersionIn(path string) string {
	for dir := range files.Upwards(path) {
		if version, ok := strings.CutPrefix(filepath.Base(dir), "python"); ok && strings.Count(version, ".") == 1 {
			version = strings.TrimSuffix(version, "t")
			if strings.Trim(version, "0123456789.") == "" {
				return version
			}
		}
	}
	return ""
}

// PrefixOf returns the environment that a program in its bin directory belongs to.
func PrefixOf(program string) string { return executable.PrefixOf(program) }
