package project

import (
	"path"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// readContents gathers the single files that the settings leave out of a build, or add to it.
func (p *Python) readContents(tool tomlfile.Table) {
	wheel := tool.Table("hatch", "build", "targets", "wheel")
	p.omitted = slices.Concat(
		wheel.Strings("exclude"), tool.Strings("hatch", "build", "exclude"), tool.Strings("poetry", "exclude"),
		tool.Strings("pdm", "build", "excludes"), tool.Strings("maturin", "exclude"), tool.Strings("scikit-build", "wheel", "exclude"),
		tool.Strings("uv", "build-backend", "wheel-exclude"), tool.Strings("uv", "build-backend", "source-exclude"),
	)
	for _, pattern := range p.exclude {
		if strings.Contains(pattern, ".") {
			p.omitted = append(p.omitted, strings.ReplaceAll(pattern, ".", "/")+"/__init__.py")
		}
	}
	p.Added = map[string]string{}
	for _, forced := range []tomlfile.Table{tool.Table("hatch", "build", "force-include"), wheel.Table("force-include")} {
		for source := range forced {
			p.Added[strings.Trim(path.Clean(forced.String(source)), "/")] = p.Files.Join(p.Dir, source)
		}
	}
}

// Omits reports whether the settings keep a file out of a build. Backends differ
// on where a pattern starts, so it may match any run of the path's parts.
func (p *Python) Omits(file string) bool {
	if slices.ContainsFunc(p.omitted, func(pattern string) bool { return strings.HasPrefix(pattern, "!") }) {
		return false // what is taken back in cannot be told
	}
	parts := strings.Split(files.Rel(p.Dir, file), "/")
	return slices.ContainsFunc(p.omitted, func(pattern string) bool {
		anchored := strings.HasPrefix(pattern, "/")
		pattern = strings.Trim(strings.TrimSuffix(strings.TrimPrefix(pattern, "**/"), "/**"), "/")
		length := strings.Count(pattern, "/") + 1
		for i := 0; i+length <= len(parts) && (i == 0 || !anchored); i++ {
			if matched, _ := path.Match(pattern, strings.Join(parts[i:i+length], "/")); matched {
				return true
			}
		}
		return false
	})
}
