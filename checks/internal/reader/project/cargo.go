package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

func cargoManifest(fsys *files.FS, dir string) tomlfile.Table {
	manifest, _ := tomlfile.Read(fsys, filepath.Join(dir, "Cargo.toml")) // cargo itself reports one that is broken
	return manifest
}

// CargoCommands returns the names of the programs of the crate in dir, and of its workspace's members.
func CargoCommands(fsys *files.FS, dir string) []string {
	manifest := cargoManifest(fsys, dir)
	names := crateCommands(fsys, dir, manifest)
	for _, pattern := range manifest.Strings("workspace", "members") {
		for _, file := range fsys.Glob(dir, strings.TrimSuffix(pattern, "/")+"/Cargo.toml") {
			if member := filepath.Dir(file); !slices.Contains(manifest.Strings("workspace", "exclude"), files.Rel(dir, member)) {
				names = append(names, crateCommands(fsys, member, cargoManifest(fsys, member))...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// crateCommands returns the declared programs, and those that cargo finds by their place.
func crateCommands(fsys *files.FS, dir string, manifest tomlfile.Table) []string {
	var names, declared []string
	for _, bin := range manifest.Tables("bin") {
		names = append(names, bin.String("name"))
		declared = append(declared, filepath.Join(dir, bin.String("path")))
	}
	discover := func(pattern string, nameOf func(file string) string) {
		for _, file := range fsys.Glob(dir, pattern) {
			if !slices.Contains(declared, file) {
				names = append(names, nameOf(file))
			}
		}
	}
	if crate := manifest.Table("package"); crate != nil && crate["autobins"] != false {
		discover("src/main.rs", func(string) string { return crate.String("name") })
		discover("src/bin/*.rs", func(file string) string { return strings.TrimSuffix(filepath.Base(file), ".rs") })
		discover("src/bin/*/main.rs", func(file string) string { return filepath.Base(filepath.Dir(file)) })
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// CargoWorkspace returns the root of the workspace around a crate, or else the crate.
func CargoWorkspace(fsys *files.FS, crate string) string {
	for dir := range files.Upwards(crate) {
		if cargoManifest(fsys, dir).Table("workspace") != nil {
			return dir
		}
	}
	return crate
}

// CargoVersion returns the version that the manifest in dir states for its crate or its workspace, or "".
func CargoVersion(fsys *files.FS, dir string) string {
	manifest := cargoManifest(fsys, dir)
	return cmp.Or(manifest.String("package", "version"), manifest.String("workspace", "package", "version"))
}
