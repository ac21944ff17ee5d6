package executable

import (
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"selfcheck/internal/files"
)

// An NPMPackage is what a package.json says.
type NPMPackage struct {
	Dir           string
	Name, Version string
	Main          string
	Dependencies  []string
	// Bins maps each command to its file.
	Bins map[string]string
}

// ReadNPMPackage returns the package in dir, or nil.
func ReadNPMPackage(fsys *files.FS, dir string) *NPMPackage {
	text, _ := fsys.ReadText(filepath.Join(dir, "package.json"))
	var manifest struct {
		Name, Version string
		Bin, Main     any
		Dependencies  any
	}
	if dir == "" || json.Unmarshal([]byte(text), &manifest) != nil {
		return nil
	}
	p := &NPMPackage{Dir: dir, Name: manifest.Name, Version: manifest.Version, Bins: map[string]string{}}
	p.Main, _ = manifest.Main.(string)
	dependencies, _ := manifest.Dependencies.(map[string]any)
	p.Dependencies = slices.Sorted(maps.Keys(dependencies))
	bins, isMap := manifest.Bin.(map[string]any)
	if !isMap {
		bins = map[string]any{path.Base(p.Name): manifest.Bin}
	}
	for name, file := range bins {
		if file, ok := file.(string); ok {
			p.Bins[name] = filepath.Join(dir, file)
		}
	}
	return p
}

// NPMPackageOf returns the package that declares file as a command, or nil.
func NPMPackageOf(fsys *files.FS, file string) *NPMPackage {
	for dir := range files.Upwards(filepath.Dir(file)) {
		p := ReadNPMPackage(fsys, dir)
		if p == nil || p.Name == "" {
			continue
		}
		for _, bin := range p.Bins {
			if fsys.Same(bin, file) {
				return p
			}
		}
		break
	}
	return nil
}
