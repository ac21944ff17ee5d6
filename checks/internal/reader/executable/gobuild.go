package executable

import (
	"cmp"
	"debug/buildinfo"
	"strings"

	"selfcheck/internal/files"
)

// GoBuild is what the Go linker recorded in a program.
type GoBuild struct {
	Toolchain       string
	Package, Module string
	// ModuleVersion is empty for a build that Go could not version.
	ModuleVersion string
	// Revision and Modified are Go's stamp.
	Revision string
	Modified bool

	ldflags string
}

// Linked returns the version that -X set. It is lost with -trimpath.
func (b *GoBuild) Linked() Version { return linkedVersion(b.ldflags) }

// readGoBuild returns nil for a program that is not written in Go.
func readGoBuild(fsys *files.FS, p *Program) *GoBuild {
	file, _, err := fsys.Open(p.File())
	if err != nil {
		return nil
	}
	defer file.Close()
	info, err := buildinfo.Read(file)
	if err != nil {
		return nil
	}
	b := &GoBuild{Toolchain: info.GoVersion, Package: info.Path, Module: info.Main.Path}
	if info.Main.Version != "(devel)" {
		b.ModuleVersion = info.Main.Version
	}
	if b.Module == "" && strings.HasPrefix(b.Package, "cmd/") { // go and gofmt themselves
		b.ModuleVersion = ParseVersion(b.Toolchain).Token
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			b.Revision = setting.Value
		case "vcs.modified":
			b.Modified = setting.Value == "true"
		case "-ldflags":
			b.ldflags = setting.Value
		}
	}
	return b
}

// linkedVersion looks only at variables named for a version or a commit,
// since -X is also how people build keys into a program.
func linkedVersion(flags string) Version {
	var linked Version
	for word := range strings.FieldsSeq(flags) {
		name, value, _ := strings.Cut(strings.Trim(strings.TrimPrefix(word, "-X="), `'"`), "=")
		switch strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]) {
		case "version", "gitversion", "buildversion", "appversion":
			found := ParseVersion(value)
			linked = Version{Token: found.Token, Commit: cmp.Or(linked.Commit, found.Commit)}
		case "commit", "gitcommit", "revision", "gitsha":
			linked.Commit = ParseVersion(value).Commit
		}
	}
	return linked
}
