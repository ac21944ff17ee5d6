package dist

import (
	"bufio"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/files"
)

func TestRelatedAreThoseThatMayHaveAModule(t *testing.T) {
	site := filepath.Join(t.TempDir(), "site-packages")
	const itself = "x-1.dist-info/RECORD,,\n"
	lay(t, site, map[string]string{
		"Acme-1.dist-info/RECORD":           itself + "other.py,,\n",
		"package-1.dist-info/RECORD":        itself + "aaa/x.py,,\r\nacme/x.py,,\r\naaa/y.py,,\r\n",
		"extension-1.dist-info/RECORD":      itself + "\"acme.abi3.so\",,",
		"absolute-1.dist-info/RECORD":       itself + "/old/site-packages/acme/x.py,,\n",
		"declared-1.egg-info/top_level.txt": "other\r\nacme/inner\r\n",
		"hook-1.dist-info/RECORD":           itself + "other.pth,,\n",
		"garbled-1.dist-info/RECORD":        strings.Repeat("x", bufio.MaxScanTokenSize),
		"marked-1.dist-info/RECORD":         "\uFEFFacme/x.py,,\n",
		"wide-1.dist-info/RECORD":           "\xff\xfea\x00c\x00m\x00e\x00/\x00x\x00,\x00,\x00",
		"longer-1.dist-info/RECORD":         itself + "acme_extras/x.py,,\nother/acme/x.py,,\n",
		"cut-1.dist-info/RECORD":            "aaa/x.py,,\n",
		"sorted-1.dist-info/RECORD":         "../../../bin/x,,\n" + itself,
		"vendoring-1.dist-info/RECORD":      "aaa.libs/" + itself,
		"lost-1.dist-info/INSTALLER":        "pip\n",
		"system-1.dist-info/INSTALLER":      "rpm\n",
		"prefixed-1.egg-info/top_level.txt": "acme_extras\n",
	})
	var got []string
	for _, d := range NewIndex(files.Host()).Related([]string{site}, "acme") {
		got = append(got, d.Name)
	}
	if want := strings.Fields("Acme absolute cut declared extension garbled hook lost marked package sorted vendoring wide"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
