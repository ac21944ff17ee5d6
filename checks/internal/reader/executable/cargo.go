package executable

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// A CargoInstall is what cargo install recorded of a program.
type CargoInstall struct {
	// Root is the directory that holds bin and the record.
	Root           string
	Crate, Version string
	// Dir is set for an install from a path, and Commit for one from git.
	Dir, Commit string
}

// CargoInstallOf returns nil for a program that cargo did not install, or that was replaced afterwards.
func CargoInstallOf(fsys *files.FS, p *Program) *CargoInstall {
	bin := filepath.Dir(p.File())
	file := filepath.Join(filepath.Dir(bin), ".crates.toml")
	if info, err := fsys.Stat(file); err != nil || filepath.Base(bin) != "bin" || p.Modified.After(info.ModTime()) {
		return nil
	}
	record, _ := tomlfile.Read(fsys, file) // a broken one names no source
	for _, key := range record.Keys("v1") {
		parts := strings.SplitN(key, " ", 3) // NAME VERSION (KIND+URL)
		if len(parts) < 3 || !slices.Contains(record.Strings("v1", key), filepath.Base(p.File())) {
			continue
		}
		install := &CargoInstall{Root: filepath.Dir(bin), Crate: parts[0], Version: parts[1]}
		switch source, err := url.Parse(strings.TrimSuffix(strings.TrimPrefix(parts[2], "("), ")")); {
		case err != nil:
		case source.Scheme == "path+file":
			install.Dir = filepath.FromSlash(source.Path)
			if filepath.VolumeName(strings.TrimPrefix(source.Path, "/")) != "" { // /C:/src
				install.Dir = install.Dir[1:]
			}
		case strings.HasPrefix(source.Scheme, "git+"):
			install.Commit = source.Fragment
		}
		return install
	}
	return nil
}
