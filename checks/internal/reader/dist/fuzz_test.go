package dist

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

func FuzzRecord(f *testing.F) {
	for _, seed := range []string{"acme/a.py," + emptyBase64 + ",0\r\nacme-1.dist-info/RECORD,,\r\n", "\"a,b.py\"," + emptyHex + ",0\n", "../../bin/x,md5=0,1\n", "a.py,sha2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		record, err := parseRecord("RECORD", text)
		if fault, ok := errors.AsType[*files.SyntaxError](err); err != nil && (!ok || fault.Line < 1 || fault.Line > 1+strings.Count(text, "\n")) {
			t.Fatalf("the fault has no line of the file: %#v", err)
		}
		for _, module := range (&Dist{Record: record}).Modules() {
			if !pyname.IsModule(module) || len(record.Below(module)) == 0 {
				t.Fatalf("the module %q has no file", module)
			}
		}
	})
}

func FuzzPth(f *testing.F) {
	for _, seed := range []string{"/src\r\n# note\n\n../lib  ", "import a; a.install()", "import\tb\nimportant"} {
		f.Add(seed)
	}
	file, _ := filepath.Abs("a.pth")
	f.Fuzz(func(t *testing.T, text string) {
		written := strings.Split(text, "\n")
		for _, line := range slices.Concat(parseStartUp(file, text, false), parseStartUp(file, text, true)) {
			if (line.Code == "") != filepath.IsAbs(line.Dir) || !strings.Contains(written[line.Number-1], line.Code) {
				t.Fatalf("got %#v for %q", line, written[line.Number-1])
			}
		}
	})
}

func FuzzFinderMap(f *testing.F) {
	for _, seed := range []string{`{'a': '/it\'s', "b.c": "C:\\x"}`, `'\udc80': '\`, "/caf\u00e9, 'x'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parseFinderMap("MAPPING = " + text)
		// For valid text, Go's escapes are Python's too.
		got := parseFinderMap("F.map_module('acme', " + strconv.Quote(text) + ")")
		if utf8.ValidString(text) && !maps.Equal(got, map[string]string{"acme": text}) {
			t.Fatalf("got %q", got)
		}
	})
}

func FuzzMetadata(f *testing.F) {
	f.Add("Name: a\r\nVersion: 1\r\nRequires-Dist: b[c]>=1; extra == 'd'\r\nImport-Name: e; private\r\n\r\nName: z", "[console_scripts]\nx = a.b : c [d]\n")
	f.Add("Name:\n Version: 1", "[gui_scripts]\n=\n[other]\ny = z")
	f.Fuzz(func(t *testing.T, metadata, entryPoints string) {
		d := &Dist{Scripts: map[string]string{}, EntryPoints: map[string]string{}}
		if d.parseMetadata(metadata) != (d.Name != "" && d.Version != "") || slices.Contains(slices.Concat(d.Requires, d.Extras), "") {
			t.Fatalf("got %#v", d)
		}
		d.parseEntryPoints(entryPoints)
		for command, module := range d.Scripts {
			if !strings.HasPrefix(d.EntryPoints[command], module) || strings.ContainsAny(module, ": [") {
				t.Fatalf("%q runs %q in %q", command, d.EntryPoints[command], module)
			}
		}
	})
}
