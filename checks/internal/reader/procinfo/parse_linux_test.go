package procinfo

import (
	"slices"
	"strings"
	"testing"
)

const (
	statSample = "7 (a) S (b) S 3 7 7 0 -1 4194368 0 0 0 0 0 0 0 0 20 0 2 0 900 0 0 0 4096 8192 5000 0 0 0 0 0 0 0 0 0 17 0 0 0 0 0 0 0 0 0 6000 6010 6010 6020 0\n"
	mapsSample = `00400000-00401000 r--p 00000000 fe:00 12     /opt/a  b (deleted)
00401000-00402000 r-xp 00001000 fe:00 12     /opt/a  b (deleted)
7f0000000000-7f0000001000 r-xp 00000000 fe:00 13 /opt/new\012line
7f0000001000-7f0000002000 r-xs 00000000 00:01 14 /tmp/ffi (deleted)
7f0000002000-7f0000003000 r-xp 00000000 00:05 15 /dev/zero
7f0000003000-7f0000004000 rwxp 00000000 00:00 0
7f0000004000-7f0000005000 r-xp 00000000 00:00 0  [vdso]
`
	tcpSample = `  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
   0: 0100007F:1F90 00000000:0000 0A 00000000:00000000 00:00000000 00000000     0        0 11 1
   1: 0100007F:1F90 0100007F:9000 01 00000000:00000000 00:00000000 00000000     0        0 12 1
   2: 0100007F:0050 00000000:0000 0A 00000000:00000000 00:00000000 00000000     0        0 13 1
   0: 00000000000000000000000001000000:1F90 00000000000000000000000000000000:0000 0A 0:0 0:0 0 0 0 14 1
`
)

func TestParseStat(t *testing.T) {
	want := stat{"a) S (b", "S", 3, 4194368, 2, 900, 4096, 5000, 6000, 6010}
	if got, err := parseStat(statSample); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzParseStat(f *testing.F) {
	f.Add(statSample)
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := parseStat(text); err == nil && !strings.Contains(text, "("+s.name+")") {
			t.Fatalf("invented the name %q", s.name)
		}
	})
}

func TestParseMaps(t *testing.T) {
	want := []mapping{
		{start: 0x400000, inode: 12, path: "/opt/a  b (deleted)", span: "00400000-00401000"},
		{start: 0x7f0000000000, executable: true, inode: 13, path: "/opt/new\nline", span: "7f0000000000-7f0000001000"},
	}
	if got := codeFiles(parseMaps(mapsSample)); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func FuzzParseMaps(f *testing.F) {
	f.Add(mapsSample)
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range codeFiles(parseMaps(text)) {
			if !strings.HasPrefix(m.path, "/") {
				t.Fatalf("%q is not a file", m.path)
			}
		}
	})
}

func TestListeningSockets(t *testing.T) {
	if got := listeningSockets(tcpSample, 8080); !slices.Equal(got, []string{"socket:[11]", "socket:[14]"}) {
		t.Errorf("got %v", got)
	}
}

func FuzzListeningSockets(f *testing.F) {
	f.Add(tcpSample, 8080)
	f.Fuzz(func(t *testing.T, table string, port int) {
		if got := listeningSockets(table, port); len(got) > strings.Count(table, "0A") {
			t.Fatalf("invented some of %v", got)
		}
	})
}

func TestUnpackedForOneRun(t *testing.T) {
	for path, want := range map[string]bool{
		"/tmp/libjni123.so":                   true,
		"/scratch/t/libjni123.so":             true,
		"/tmpfiles/lib.so":                    false,
		"/usr/lib/libssl.so.3":                false,
		"/tmp/venv/lib/site-packages/acme.so": false,
		"/tmp/pip-uninstall-x/acme.so":        false,
	} {
		if got := unpackedForOneRun(path, "/scratch/t"); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}
