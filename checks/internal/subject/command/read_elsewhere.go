package command

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
)

// readOffPath finds the copies that the user may have meant: a version manager's
// selection, one in node_modules/.bin, and the builds of source or else of the current checkout.
func readOffPath(r *core.Readers, c *Command, finder executable.Finder, source string) []OffPathCopy {
	if !c.Searched {
		return nil
	}
	var seen []string
	for _, hit := range c.Hits {
		seen = append(seen, hit.Final().File())
	}
	var copies []OffPathCopy
	add := func(p *executable.Program, built bool) {
		if p == nil || p.Final().Fault != executable.Sound || slices.Contains(seen, p.Final().File()) {
			return
		}
		seen = append(seen, p.Final().File())
		version := executable.Identify(r.Dists, p.Final()).PackageVersion()
		copies = append(copies, OffPathCopy{Program: p, Built: built, Version: version})
	}
	for _, dir := range shimDirs(finder) {
		// A shim that falls back on PATH has selected no copy of its own.
		if p := programIn(finder, dir, c.Name); p != nil && p.Shim != nil {
			add(p, false)
		}
	}
	for dir := range files.Upwards(finder.Cwd) {
		add(programIn(finder, filepath.Join(dir, "node_modules", ".bin"), c.Name), false)
	}
	if here := checkout.ReadCheckout(r, finder.Cwd); source == "" && here != nil {
		source = here.Root
	}
	for _, p := range ownBuilds(finder, source, c.Name) {
		add(p, true)
	}
	return copies
}

func shimDirs(finder executable.Finder) []string {
	env, home := finder.Env, finder.Env["HOME"]
	data := cmp.Or(env["XDG_DATA_HOME"], filepath.Join(home, ".local", "share"))
	return []string{
		filepath.Join(cmp.Or(env["PYENV_ROOT"], filepath.Join(home, ".pyenv")), "shims"),
		filepath.Join(cmp.Or(env["ASDF_DATA_DIR"], filepath.Join(home, ".asdf")), "shims"),
		filepath.Join(cmp.Or(env["MISE_DATA_DIR"], filepath.Join(data, "mise")), "shims"),
	}
}

// programIn returns the executable of that name in dir, or nil.
func programIn(finder executable.Finder, dir, name string) *executable.Program {
	if path := filepath.Join(dir, name); filepath.IsAbs(path) && finder.Files.Executable(path) {
		return finder.Inspect(path)
	}
	return nil
}

// ownBuilds returns the programs of that name in the places where builds of source, which may be empty, are put.
func ownBuilds(finder executable.Finder, source, name string) []*executable.Program {
	var builds []*executable.Program
	for dir := range strings.FieldsSeq(". bin build build/bin dist out target/release target/debug") {
		if p := programIn(finder, filepath.Join(source, dir), name); p != nil {
			builds = append(builds, p)
		}
	}
	return builds
}

// twinIn returns the newest build in source that has the bytes of a compiled program, or nil.
// Equal scripts prove nothing, since each loads the files that lie beside it.
func twinIn(r *core.Readers, source checkout.Place, p *executable.Program) *executable.Program {
	if p.Script != nil || p.BareText {
		return nil
	}
	var twin *executable.Program
	for _, build := range ownBuilds(r.Shell(), source.Real, filepath.Base(p.File())) {
		place := checkout.ReadPlace(r, build.File())
		isOwn := source.Surrounds(place) && !place.Installed // and no link to the install
		isNewest := twin == nil || build.Modified.After(twin.Modified)
		if isOwn && isNewest && sameBytes(r.Files, build.File(), p.File()) {
			twin = build
		}
	}
	return twin
}

func sameBytes(fsys *files.FS, a, b string) bool {
	first, errFirst := fsys.Stat(a)
	second, errSecond := fsys.Stat(b)
	if cmp.Or(errFirst, errSecond) != nil || first.Size() != second.Size() {
		return false
	}
	sum := digest(fsys, a)
	return sum != nil && bytes.Equal(sum, digest(fsys, b))
}

// digest is nil for a file that cannot be read.
func digest(fsys *files.FS, path string) []byte {
	file, _, err := fsys.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil
	}
	return hash.Sum(nil)
}
