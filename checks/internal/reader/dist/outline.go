package dist

import (
	"bufio"
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// An outline is the little that tells whether a distribution bears on a module, so that only those few are parsed.
type outline struct {
	// name is the distribution's, as an identifier.
	name string
	// tops are the first parts of the paths that it lists.
	tops []string
	// leadsAnywhere reports a start-up hook, an egg, or a list that may be incomplete.
	leadsAnywhere bool
}

func (o outline) mayHave(top string) bool {
	return o.leadsAnywhere || slices.Contains(o.tops, top) || o.name == pyname.Identifier(top)
}

func (ix *Index) outlineOf(dir, entry string) outline {
	metadata := filepath.Join(dir, entry)
	return ix.outlines.Get(metadata, func() outline { return readOutline(ix.Files, metadata) })
}

func readOutline(fsys *files.FS, metadata string) outline {
	name, _ := splitName(filepath.Base(metadata))
	o := outline{name: pyname.Identifier(name)}
	if kind := filepath.Ext(metadata); kind == ".egg-link" || kind == ".egg" {
		o.leadsAnywhere = true
		return o
	}
	record, info, err := fsys.Open(filepath.Join(metadata, "RECORD"))
	if err != nil {
		declared, _ := fsys.ReadText(filepath.Join(metadata, "top_level.txt"))
		for path := range strings.FieldsSeq(declared) {
			o.add([]byte(path))
		}
		o.leadsAnywhere = o.leadsAnywhere || len(o.tops) == 0 && alwaysRecords(installerOf(fsys, metadata))
		return o
	}
	defer record.Close()
	rows := bufio.NewScanner(record)
	rows.Buffer(make([]byte, min(info.Size()+1, bufio.MaxScanTokenSize/2)), bufio.MaxScanTokenSize)
	listsItself, listsContent := false, false
	var lastPackage []byte
	for first := true; rows.Scan(); first = false {
		if len(lastPackage) > 0 && bytes.HasPrefix(rows.Bytes(), lastPackage) {
			continue // nearly all rows are further files of one package
		}
		if first && files.Text(rows.Bytes()) != rows.Text() {
			o.leadsAnywhere = true // it has a byte-order mark
		}
		path, _, _ := bytes.Cut(bytes.TrimPrefix(rows.Bytes(), []byte(`"`)), []byte(","))
		if _, inSite, absolute := bytes.Cut(path, []byte("-packages/")); absolute {
			path = inSite
		}
		o.add(path)
		lastPackage = append(lastPackage[:0], packageDir(rows.Bytes())...)
		top, inside, _ := bytes.Cut(path, []byte("/"))
		if bytes.HasSuffix(top, []byte(".dist-info")) {
			listsItself = listsItself || string(inside) == "RECORD"
		} else if string(top) != ".." {
			listsContent = true
		}
	}
	looksComplete := rows.Err() == nil && listsItself && listsContent
	o.leadsAnywhere = o.leadsAnywhere || !looksComplete
	return o
}

// packageDir returns the start of a row up to its first slash, if that may be the name of a package.
func packageDir(row []byte) []byte {
	if end := bytes.IndexAny(row, `/.:,"`); end > 0 && row[end] == '/' {
		return row[:end+1]
	}
	return nil
}

func installerOf(fsys *files.FS, metadata string) string {
	text, _ := fsys.ReadText(filepath.Join(metadata, "INSTALLER"))
	return parseInstaller(text)
}

func (o *outline) add(path []byte) {
	top, _, _ := bytes.Cut(path, []byte("/"))
	top, _, _ = bytes.Cut(top, []byte("."))
	// A list of files is mostly sorted, so this drops nearly all repeats.
	if len(o.tops) == 0 || o.tops[len(o.tops)-1] != string(top) {
		o.tops = append(o.tops, string(top))
	}
	extension := path[max(0, bytes.LastIndexByte(path, '.')):]
	o.leadsAnywhere = o.leadsAnywhere || isStartUpFile(string(extension))
}
