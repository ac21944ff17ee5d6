package dist

import (
	"encoding/hex"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// A database is the list of installed packages that conda or dpkg keeps. Both
// change a distribution after its RECORD is made, so only their own hashes hold.
type database struct {
	fsys      *files.FS
	installer string
	// root is where the packages' paths start, and site is the real site directory below it.
	root, site string
	// dir has one manifest for each package, whose name ends in suffix.
	dir, suffix string
	parse       func(db *database, manifest string) Record
}

// databaseOf returns the database that may cover a site directory, or nil.
func databaseOf(fsys *files.FS, site string) *database {
	if !IsSite(site) {
		return nil
	}
	site = fsys.Real(site)
	if root, ok := strings.CutSuffix(site, filepath.FromSlash("usr/lib/python3/dist-packages")); ok {
		return &database{fsys, "debian", root, site, filepath.Join(root, "var/lib/dpkg/info"), ".md5sums", (*database).parseDpkg}
	}
	// The site directory is Lib/site-packages on Windows, and one level deeper elsewhere.
	for _, up := range []string{"../..", "../../.."} {
		if root := filepath.Join(site, up); fsys.IsDir(filepath.Join(root, "conda-meta")) {
			return &database{fsys, "conda", root, site, filepath.Join(root, "conda-meta"), ".json", (*database).parseConda}
		}
	}
	return nil
}

// manifests lists them all, and apart those whose name suggests a distribution.
func (db *database) manifests(d *Dist) (likely, others []string) {
	name := pyname.Identifier(d.Name)
	for _, entry := range db.fsys.Names(db.dir) {
		switch {
		case !strings.HasSuffix(entry, db.suffix):
		case strings.Contains(strings.ReplaceAll(entry, "-", "_"), name), strings.Contains(entry, "-"+d.Version+"-"):
			likely = append(likely, filepath.Join(db.dir, entry))
		case strings.HasPrefix(entry, "python"):
			others = slices.Insert(others, 0, filepath.Join(db.dir, entry))
		default:
			others = append(others, filepath.Join(db.dir, entry))
		}
	}
	return likely, others
}

// key turns a path from the root into one from the site directory.
func (db *database) key(path string) string {
	rel, _ := filepath.Rel(db.site, filepath.Join(db.root, path))
	return filepath.ToSlash(rel)
}

func hexDigest(algorithm, encoded string) Digest {
	sum, err := hex.DecodeString(encoded)
	if err != nil || len(sum) == 0 {
		return Digest{}
	}
	return Digest{algorithm, string(sum)}
}

func (db *database) parseDpkg(manifest string) Record {
	record := Record{}
	sums, _ := db.fsys.ReadText(manifest)
	for _, line := range files.Lines(sums) {
		if sum, path, ok := strings.Cut(line, "  "); ok {
			record[db.key(path)] = hexDigest("md5", sum)
		}
	}
	// Links have no sum, and stand among the directories in another list.
	listed, _ := db.fsys.ReadText(strings.TrimSuffix(manifest, db.suffix) + ".list")
	for _, path := range files.Lines(listed) {
		rel := db.key(path)
		if _, summed := record[rel]; !summed && !strings.HasPrefix(rel, "..") && isLink(db.fsys, filepath.Join(db.site, rel)) {
			record[rel] = Digest{}
		}
	}
	// A diversion is three lines. The first is a path that now holds another's file.
	diversions, _ := db.fsys.ReadText(filepath.Join(db.dir, "..", "diversions"))
	for diversion := range slices.Chunk(files.Lines(diversions), 3) {
		if rel := db.key(diversion[0]); record[rel] != (Digest{}) {
			record[rel] = Digest{}
		}
	}
	return record
}

func isLink(fsys *files.FS, path string) bool {
	chain, _ := fsys.Chain(path)
	return len(chain) > 1
}

// A systemPackage is the conda or Debian package that installed a distribution.
type systemPackage struct {
	manifest string
	record   Record
	// neighbours reads what all packages have put into the site directory, which is slow.
	neighbours func() Record
	// digests is nil unless record has none. RECORD's then stand in, and these settle what RECORD does not vouch for.
	digests func() Record
}

// findPackage returns the package that lists the distribution's metadata file, or nil.
func (d *Dist) findPackage(metadata string) *systemPackage {
	db := databaseOf(d.Files, d.Site)
	if db == nil {
		return nil
	}
	likely, others := db.manifests(d)
	neighbours := sync.OnceValue(func() Record {
		all := Record{}
		for _, other := range slices.Concat(likely, others) {
			if fileContains(d.Files, other, filepath.Base(db.site)+"/") {
				maps.Copy(all, db.parse(db, other))
			}
		}
		return all
	})
	byConda := d.Installer == "conda" && db.installer == "conda"
	if byConda && d.Files.IsFile(filepath.Join(d.Dir, "RECORD")) {
		for _, manifest := range likely {
			if packaged := (&Dist{Site: d.Site, Record: db.listConda(manifest)}); packaged.Lists(metadata) {
				return &systemPackage{manifest, packaged.Record, neighbours, sync.OnceValue(func() Record { return db.parseConda(manifest) })}
			}
		}
	}
	// A package may keep the name of the installer that built it. But most such
	// distributions are in no package, and are not worth a full search.
	foreign := d.Installer != "" && !d.BySystem()
	candidates := slices.Concat(likely, others)
	if foreign {
		candidates = likely
	}
	for _, manifest := range candidates {
		if !fileContains(d.Files, manifest, filepath.Base(d.Dir)) {
			continue
		}
		packaged := &Dist{Files: d.Files, Site: d.Site, Record: db.parse(db, manifest)}
		if !packaged.Lists(metadata) {
			continue
		}
		// pip may have installed the same version over the package's.
		if replaced, _ := packaged.Altered(filepath.Join(d.Dir, "RECORD")); foreign && replaced {
			return nil
		}
		d.Installer = db.installer
		return &systemPackage{manifest, packaged.Record, neighbours, nil}
	}
	return nil
}

// adopt puts the package's list in the place of RECORD. A package may hold
// several distributions, and a distribution may be split over several packages.
func (d *Dist) adopt(pkg *systemPackage) {
	topOf := func(rel string) string { return pyname.Top(pyname.OfFile(rel)) }
	claimed, packaged := map[string]bool{}, map[string]bool{}
	for _, module := range d.Modules() {
		claimed[pyname.Top(module)] = true
	}
	own := d.Record
	d.Record, d.pkg = make(Record, len(pkg.record)), pkg
	for rel, digest := range pkg.record {
		if pkg.digests != nil {
			digest = own[rel]
		}
		if dir, _, _ := strings.Cut(rel, "/"); packaged[dir] {
			d.Record[rel] = digest // spares topOf's work for thousands of files
		} else if top := topOf(rel); top == "" || claimed[top] || len(claimed) == 0 {
			d.Record[rel], packaged[top] = digest, true
		}
	}
	for top := range claimed {
		if !packaged[top] && d.Files.Exists(filepath.Join(d.Site, top)) {
			for _, rel := range pkg.neighbours().Below(top) {
				d.Record[rel] = pkg.neighbours()[rel]
			}
		}
	}
}

// RecordFile returns the file that Record was read from.
func (d *Dist) RecordFile() string {
	if d.pkg != nil {
		return d.pkg.manifest
	}
	return filepath.Join(d.Dir, "RECORD")
}

// ManagerLists reports whether any package of the distribution's manager has a
// file, as a plug-in that is packaged apart does.
func (d *Dist) ManagerLists(file string) bool {
	return d.pkg != nil && (&Dist{Files: d.Files, Site: d.Site, Record: d.pkg.neighbours()}).Lists(file)
}

// BySystem reports whether a system's package manager, or conda, installed the distribution.
func (d *Dist) BySystem() bool {
	return slices.Contains([]string{"conda", "debian", "dpkg", "rpm"}, d.Installer)
}

// Patched reports whether the installer may have changed files after Record was made.
func (d *Dist) Patched() bool { return d.BySystem() && d.pkg == nil }
