// Package loader asks glibc's loader which libraries a dynamic executable would get.
package loader

import (
	"debug/elf"
	"io"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// A Program is a dynamic executable.
type Program struct {
	// File has no links in it. Through a link, the loader would get $ORIGIN wrong.
	File string
	// Loader is the one that the program names.
	Loader string
	// Listable reports that the loader can list the libraries without running them or the program.
	Listable bool
	// SystemLoader reports that the loader lies in the system's directories.
	SystemLoader bool

	// rpath is searched before LD_LIBRARY_PATH, and runpath after it.
	rpath, runpath []string
	// privileged programs ignore the loader's variables.
	privileged bool
}

// ReadProgram returns nil for anything but a dynamic executable on Linux.
func ReadProgram(fsys *files.FS, path string) *Program {
	if runtime.GOOS != "linux" {
		return nil
	}
	file, info, err := fsys.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	image, err := elf.NewFile(file)
	if err != nil {
		return nil
	}
	at := slices.IndexFunc(image.Progs, func(segment *elf.Prog) bool { return segment.Type == elf.PT_INTERP })
	if at < 0 {
		return nil
	}
	const longestPath = 4096
	named, _ := io.ReadAll(io.LimitReader(image.Progs[at].Open(), longestPath)) // a cut name is no loader's
	p := &Program{File: path, privileged: info.Mode()&(fs.ModeSetuid|fs.ModeSetgid) != 0}
	p.Loader, _, _ = strings.Cut(string(named), "\x00")
	loader := fsys.Real(p.Loader)
	p.SystemLoader = isSystems(p.Loader) && isSystems(loader)
	p.Listable = filepath.IsAbs(p.Loader) && isGlibcs(loader) && !hasAuditor(image)
	p.rpath, p.runpath = searchList(image, elf.DT_RPATH, path), searchList(image, elf.DT_RUNPATH, path)
	return p
}

func isSystems(path string) bool {
	return slices.ContainsFunc([]string{"lib", "lib32", "lib64", "libx32"}, func(lib string) bool {
		return files.Within(filepath.Clean(path), "/"+lib) || files.Within(filepath.Clean(path), "/usr/"+lib)
	})
}

// isGlibcs matters because another loader, such as musl's, ignores the request for a list and runs the program.
func isGlibcs(loader string) bool {
	return slices.ContainsFunc([]string{"ld-linux", "ld-2.", "ld.so.", "ld64.so."}, func(prefix string) bool {
		return strings.HasPrefix(filepath.Base(loader), prefix)
	})
}

// hasAuditor reports whether the program names a library that the loader runs even while it lists.
func hasAuditor(image *elf.File) bool {
	if image.SectionByType(elf.SHT_DYNAMIC) == nil {
		return true // with the sections stripped, it cannot be ruled out
	}
	return slices.ContainsFunc([]elf.DynTag{elf.DT_AUDIT, elf.DT_DEPAUDIT}, func(tag elf.DynTag) bool {
		values, err := image.DynValue(tag)
		return err != nil || len(values) > 0
	})
}

func searchList(image *elf.File, tag elf.DynTag, path string) []string {
	lists, _ := image.DynString(tag) // it only explains a choice that the loader has made
	origin := strings.NewReplacer("$ORIGIN", filepath.Dir(path), "${ORIGIN}", filepath.Dir(path))
	return filepath.SplitList(origin.Replace(strings.Join(lists, ":")))
}
