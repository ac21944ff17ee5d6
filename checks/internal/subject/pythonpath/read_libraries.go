package pythonpath

import (
	"debug/elf"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// systemLibraryDirs returns the directories that the loader searches unasked: its own, and those that ldconfig is told of.
func systemLibraryDirs(view *files.FS) []string {
	dirs := slices.Concat(view.Glob("/usr/lib", "*-linux-*"), view.Glob("/lib", "*-linux-*"), []string{"/lib64", "/usr/lib64", "/lib", "/usr/lib"})
	for _, file := range append(view.Glob("/etc/ld.so.conf.d", "*.conf"), "/etc/ld.so.conf") {
		text, _ := view.ReadText(file) // not every system has one
		for line := range strings.Lines(text) {
			if dir, _, _ := strings.Cut(line, "#"); strings.HasPrefix(strings.TrimSpace(dir), "/") {
				dirs = append(dirs, strings.TrimSpace(dir))
			}
		}
	}
	return dirs
}

func isLibraryName(name string) bool {
	return strings.HasSuffix(name, ".so") || strings.HasSuffix(name, ".dylib") || strings.Contains(name, ".so.")
}

// hiddenLibraries returns the names under which dir has another library than the system has.
func hiddenLibraries(view *files.FS, dir string, system []string) []string {
	if slices.ContainsFunc(system, func(own string) bool { return view.Same(own, dir) }) {
		return nil
	}
	var hidden []string
	for _, name := range view.Names(dir) {
		if isLibraryName(name) && hides(view, filepath.Join(dir, name), system) {
			hidden = append(hidden, name)
		}
	}
	// libz.so and libz.so.1 are one library.
	return slices.DeleteFunc(slices.Clone(hidden), func(name string) bool {
		return strings.HasSuffix(name, ".so") && slices.ContainsFunc(hidden, func(other string) bool { return strings.HasPrefix(other, name+".") })
	})
}

func hides(view *files.FS, library string, system []string) bool {
	machine := machineOf(view, library)
	for _, dir := range system {
		// The loader passes over a library for another machine.
		if theirs := filepath.Join(dir, filepath.Base(library)); machine != "" && machineOf(view, theirs) == machine {
			return !view.Same(library, theirs)
		}
	}
	return false
}

// machineOf returns the bytes of an ELF header that say which processes can load the file, or "" for another file.
func machineOf(view *files.FS, path string) string {
	const machineAt, machineEnd = 18, 20
	head, _ := view.Head(path, machineEnd) // what cannot be read cannot be loaded
	if len(head) < machineEnd || !strings.HasPrefix(string(head), elf.ELFMAG) {
		return ""
	}
	return string(head[:elf.EI_VERSION]) + string(head[machineAt:])
}
