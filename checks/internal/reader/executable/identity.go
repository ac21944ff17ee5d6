package executable

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/internal/files"
)

// Identity is what can be learnt of a program from files alone.
type Identity struct {
	// Installer is empty when nothing shows who put the program there.
	Installer string
	// Dist or NPM is the package of a console script.
	Dist *dist.Dist
	NPM  *NPMPackage
	Go   *GoBuild
}

// installerMarks are parts of a path that only one installer makes.
var installerMarks = [][2]string{
	{"/Cellar/", "Homebrew"}, {"/Caskroom/", "Homebrew"}, {"/nix/store/", "Nix"}, {"/snap/", "snap"},
	{"/pipx/venvs/", "pipx"}, {"/uv/tools/", "uv tool"}, {"/node_modules/", "npm"}, {"/.cargo/bin/", "cargo"},
}

// Identify reads a program's package metadata and build info.
func Identify(index *dist.Index, p *Program) Identity {
	var id Identity
	prefix := PrefixOf(p.File())
	switch {
	case p.Script == nil:
		id.Go, id.NPM = readGoBuild(index.Files, p), NPMPackageOf(index.Files, p.File())
	case IsPython(p.Script.Interpreter):
		id.Dist = index.WithScript(sitesOf(index.Files, p.Script, prefix), CommandName(p.File()))
	default:
		id.NPM = NPMPackageOf(index.Files, p.File())
	}
	for _, mark := range installerMarks {
		if strings.Contains(filepath.ToSlash(p.File()), mark[0]) {
			id.Installer = cmp.Or(id.Installer, mark[1])
		}
	}
	switch {
	case id.Installer != "":
	case id.Dist != nil:
		id.Installer = id.Dist.Installer
	case index.Files.IsDir(filepath.Join(prefix, "conda-meta")):
		id.Installer = "conda"
	case prefix == "/usr" || prefix == "/":
		id.Installer = "the system"
	}
	return id
}

// PrefixOf returns the environment that a program in its bin directory belongs to.
// On Windows that is Scripts, and outside a venv Python lies in the prefix itself.
func PrefixOf(program string) string {
	dir := filepath.Dir(program)
	inBin := files.Equal(filepath.Base(dir), "Scripts") || files.Equal(filepath.Base(dir), "bin")
	if onWindows && !inBin {
		return dir
	}
	return filepath.Dir(dir)
}

// sitesOf returns where the package of a console script below prefix may be.
func sitesOf(fsys *files.FS, s *Script, prefix string) []string {
	if s.Runs == nil {
		return nil
	}
	own := PrefixOf(s.Runs.Path())
	// The scripts of a copied venv still run the original's code.
	if fsys.Exists(filepath.Join(prefix, "pyvenv.cfg")) {
		return dist.SitesUnder(fsys, own)
	}
	return slices.Concat(dist.SitesUnder(fsys, prefix), dist.SitesUnder(fsys, own))
}

// PackageVersion returns the version of a console script's package, or "".
func (id Identity) PackageVersion() string {
	switch {
	case id.Dist != nil:
		return id.Dist.Version
	case id.NPM != nil:
		return id.NPM.Version
	}
	return ""
}
