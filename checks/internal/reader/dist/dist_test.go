package dist

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"selfcheck/internal/files"
)

// The digest of an empty file, as pip and as flit spell it.
const (
	emptyBase64 = "sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU"
	emptyHex    = "sha256=e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
)

func TestEachSpellingOfADigestIsChecked(t *testing.T) {
	site := t.TempDir()
	file := filepath.Join(site, "a,b.py")
	for _, digest := range []string{emptyBase64, emptyBase64 + "=", emptyHex} {
		record, err := parseRecord("RECORD", `"./a,b.py",`+digest+",0\r\n\r\n")
		if err != nil {
			t.Fatal(err)
		}
		for content, want := range map[string]bool{"": false, "x": true} {
			if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
			if got, err := (&Dist{Files: files.Host(), Site: site, Record: record}).Altered(file); got != want || err != nil {
				t.Errorf("%s, %q: altered is %v, %v", digest, content, got, err)
			}
		}
	}
}

func TestFinderMaps(t *testing.T) {
	for source, want := range map[string]map[string]string{
		"MAPPING: dict[str, str] = {'a': '/p/a', 'n.b': \"/it's/b\"}\nNAMESPACES = {'n': '/x'}": {"a": "/p/a", "n.b": "/it's/b"},
		`MAPPING = {'a': 'C:\\p\\caf\xe9'}`:                                                     {"a": `C:\p\café`},
		`MAPPING = {'a': '/latin/caf\udce9'}`:                                                   {"a": "/latin/caf\xe9"},
		"F.install()\nF.map_module('a', '/a.py')":                                               {"a": "/a.py"},
	} {
		if got := parseFinderMap(source); !maps.Equal(got, want) {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func TestFoldedMetadataIsNoHeader(t *testing.T) {
	d := &Dist{}
	d.parseMetadata("License: MIT\n Name: holder\n        \nName: acme\nVersion: 1\nRequires-Dist: a (>=1)\nRequires-Dist: b ; extra == 'x'\n\nRequires-Dist: c\n")
	if d.Name != "acme" || !slices.Equal(d.Requires, []string{"a"}) || !slices.Equal(d.Extras, []string{"b"}) {
		t.Errorf("got %#v", d)
	}
}
