package dist

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"selfcheck/internal/files"
)

// condaKeys returns the function that turns a path of a conda package into one from the site directory.
func (db *database) condaKeys() func(path string) string {
	inSite := files.Rel(db.root, db.site) + "/"
	return func(path string) string {
		// conda itself keeps the paths of a noarch package as they were packed.
		if rel, found := strings.CutPrefix(path, "site-packages/"); found {
			return rel
		}
		if rel, found := strings.CutPrefix(path, inSite); found {
			return rel // spares key's work for thousands of files
		}
		return db.key(path)
	}
}

func (db *database) parseConda(manifest string) Record {
	var pkg struct {
		Data struct {
			Paths []struct {
				Path        string `json:"_path"`
				Type        string `json:"path_type"`
				Placeholder string `json:"prefix_placeholder"`
				Packed      string `json:"sha256"`
				Installed   string `json:"sha256_in_prefix"`
			}
		} `json:"paths_data"`
	}
	if data, _ := db.fsys.Read(manifest); json.Unmarshal(data, &pkg) != nil {
		return nil
	}
	record, key := make(Record, len(pkg.Data.Paths)), db.condaKeys()
	for _, file := range pkg.Data.Paths {
		switch rel := key(file.Path); {
		case file.Type == "directory":
		case file.Type == "softlink", file.Installed == "" && file.Placeholder != "":
			record[rel] = Digest{}
		case file.Installed == "":
			record[rel] = hexDigest("sha256", file.Packed)
		default:
			record[rel] = hexDigest("sha256", file.Installed)
		}
	}
	return record
}

// listConda returns a package's files without their digests, or nil. It stops before those, which
// are most of a manifest. For a large one, encoding/json would take longer than Python's start.
func (db *database) listConda(manifest string) Record {
	content, _, err := db.fsys.Open(manifest)
	if err != nil {
		return nil
	}
	defer content.Close()
	decoder := jsontext.NewDecoder(content, jsontext.AllowInvalidUTF8(true))
	if !enterList(decoder, "files") {
		return nil
	}
	record, key := Record{}, db.condaKeys()
	for {
		switch path, _ := decoder.ReadToken(); path.Kind() { // a fault gives a token of no kind
		case '"':
			record[key(filepath.ToSlash(path.String()))] = Digest{}
		case ']':
			return record
		default:
			return nil
		}
	}
}

// enterList moves to the first item of a list at the top of a document, and reports whether there is such a list.
func enterList(decoder *jsontext.Decoder, name string) bool {
	if opening, _ := decoder.ReadToken(); opening.Kind() != '{' {
		return false
	}
	for {
		key, err := decoder.ReadToken()
		if err == nil && key.String() == name {
			opening, _ := decoder.ReadToken()
			return opening.Kind() == '['
		}
		if err != nil || decoder.SkipValue() != nil {
			return false
		}
	}
}
