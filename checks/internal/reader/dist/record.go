package dist

import (
	"crypto"
	"crypto/md5"
	_ "crypto/sha256" // for crypto.Hash
	_ "crypto/sha512"
	"encoding/base64"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// Record maps each installed file, as a slashed path from the site directory,
// to its digest.
type Record map[string]Digest

// A Digest is empty for a file that was recorded without one.
type Digest struct{ algorithm, sum string }

// Conflicts reports whether two digests prove different contents.
func (d Digest) Conflicts(other Digest) bool {
	return d.algorithm == other.algorithm && d.sum != other.sum
}

var algorithms = map[string]crypto.Hash{"sha256": crypto.SHA256, "sha384": crypto.SHA384, "sha512": crypto.SHA512}

func (d Digest) newHash() hash.Hash {
	// RECORD may not use it, but dpkg has no other.
	if d.algorithm == "md5" {
		return md5.New()
	}
	return algorithms[d.algorithm].New()
}

func (d *Dist) readRecord() {
	file := filepath.Join(d.Dir, "RECORD")
	text, err := d.Files.ReadText(file)
	if files.Absent(err) && !alwaysRecords(d.Installer) {
		return
	}
	if err == nil {
		d.Record, err = parseRecord(file, text)
		d.relativize()
	}
	byPythonInstaller := d.Installer != "" && !d.Patched()
	if err == nil && byPythonInstaller && !d.listsOwnRecord() {
		err = &files.SyntaxError{Path: file, Want: "a complete list of files"}
	}
	if err != nil {
		d.Damage, d.incomplete = append(d.Damage, err), true
	}
}

// alwaysRecords reports whether an installer leaves a RECORD. System packagers remove it, so that pip keeps its hands off.
func alwaysRecords(installer string) bool {
	name, _, _ := strings.Cut(installer, " ") // Poetry adds its version
	return words.In(name, "pip uv uv-pixi poetry pdm")
}

// MayHaveLost reports whether RECORD may once have listed a module that it does not list now.
// pip sorts the rows, so a list that ends too early can still name itself.
func (d *Dist) MayHaveLost(module string) bool {
	copiedByPythonInstaller := d.Record != nil && d.Kind != Editable && !d.BySystem()
	omitsWhatItClaims := d.Claims(module) && len(d.Record.Below(pyname.Top(module))) == 0
	return d.incomplete || copiedByPythonInstaller && omitsWhatItClaims
}

// relativize rewrites the absolute paths that the standard allows and Poetry
// writes. They start at the site directory as it was named then, which may be
// another link to it, or its place before a move.
func (d *Dist) relativize() {
	site, metadata := d.Site, "/"+filepath.Base(d.Dir)+"/METADATA"
	var absolute []string
	for file := range d.Record {
		if !filepath.IsAbs(file) {
			continue
		}
		absolute = append(absolute, file)
		if dir, ok := strings.CutSuffix(file, metadata); ok {
			site = dir
		}
	}
	for _, file := range absolute {
		if rel, err := filepath.Rel(site, file); err == nil {
			d.Record[filepath.ToSlash(rel)] = d.Record[file]
			delete(d.Record, file)
		}
	}
}

// listsOwnRecord holds for every complete list. The directory may have been renamed since.
func (d *Dist) listsOwnRecord() bool {
	for rel := range d.Record {
		if dir, inside, _ := strings.Cut(rel, "/"); inside == "RECORD" && path.Ext(dir) == ".dist-info" {
			return true
		}
	}
	return false
}

// parseRecord returns the rows before the first fault too.
func parseRecord(file, text string) (Record, error) {
	rows := csv.NewReader(strings.NewReader(text))
	rows.FieldsPerRecord, rows.ReuseRecord = 3, true
	record := make(Record, min(strings.Count(text, "\n"), len(text)/64))
	fault := func(line int) error {
		return &files.SyntaxError{Path: file, Line: line, Want: "a row of path, hash and size"}
	}
	for {
		row, err := rows.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return record, fault(bad.StartLine)
		} else if err != nil {
			return record, nil
		}
		digest, ok := parseDigest(row[1])
		if !ok {
			line, _ := rows.FieldPos(0)
			return record, fault(line)
		}
		record[path.Clean(filepath.ToSlash(row[0]))] = digest
	}
}

func parseDigest(field string) (Digest, bool) {
	algorithm, encoded, found := strings.Cut(field, "=")
	function, known := algorithms[algorithm]
	if !known {
		return Digest{}, field == "" || found
	}
	// flit and Debian write hex where the standard says base64.
	size, decode := function.Size(), base64.RawURLEncoding.DecodeString
	if len(encoded) == hex.EncodedLen(size) {
		decode = hex.DecodeString
	}
	sum, err := decode(strings.TrimRight(encoded, "="))
	return Digest{algorithm, string(sum)}, err == nil && len(sum) == size
}

// inPackage reports whether a file accompanies the recorded __init__.py of a top-level package.
func (r Record) inPackage(rel string) bool {
	top, rest, nested := strings.Cut(rel, "/")
	_, isPackage := r[top+"/__init__.py"]
	return nested && isPackage && rest != "__init__.py"
}

// Below returns the recorded files of a module and its submodules, data too, sorted.
func (r Record) Below(module string) []string {
	dir := strings.ReplaceAll(module, ".", "/") + "/"
	var below []string
	for rel := range r {
		if !strings.HasPrefix(rel, dir[:len(dir)-1]) {
			continue
		}
		ofModule := strings.HasPrefix(rel, dir) || pyname.OfFile(rel) == module
		if ofModule && !strings.Contains(rel, "__pycache__/") {
			below = append(below, rel)
		}
	}
	slices.Sort(below)
	return below
}

// Lists reports whether RECORD names a file.
func (d *Dist) Lists(file string) bool {
	_, listed := d.digest(file)
	return listed
}

func (d *Dist) digest(file string) (Digest, bool) {
	rel, _ := filepath.Rel(d.Site, file)
	digest, listed := d.Record[filepath.ToSlash(rel)]
	return digest, listed
}

// HasDigest reports whether Altered has anything to hold a file against.
func (d *Dist) HasDigest(file string) bool {
	if recorded, _ := d.digest(file); recorded.algorithm != "" {
		return true
	}
	managers, _ := d.managersDigest(file)
	return managers.algorithm != ""
}

// managersDigest returns conda's own digest, where Record holds those of RECORD.
func (d *Dist) managersDigest(file string) (Digest, bool) {
	if d.pkg == nil || d.pkg.digests == nil {
		return Digest{}, false
	}
	return (&Dist{Site: d.Site, Record: d.pkg.digests()}).digest(file)
}

// Altered reports whether a file differs from its recorded digest.
func (d *Dist) Altered(file string) (bool, error) {
	want, listed := d.digest(file)
	altered, err := d.differs(file, want)
	vouchedFor := !altered && want.algorithm != ""
	if err != nil || vouchedFor || !listed {
		return altered, err
	}
	if managers, has := d.managersDigest(file); has {
		return d.differs(file, managers)
	}
	return altered, nil
}

func (d *Dist) differs(file string, want Digest) (bool, error) {
	if want.algorithm == "" {
		return false, nil
	}
	content, _, err := d.Files.Open(file)
	if err != nil {
		return false, err
	}
	defer content.Close()
	got := want.newHash()
	_, err = io.Copy(got, content)
	return err == nil && string(got.Sum(nil)) != want.sum, err
}
