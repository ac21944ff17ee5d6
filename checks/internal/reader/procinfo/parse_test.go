package procinfo

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

func TestParseEnviron(t *testing.T) {
	for name, test := range map[string]struct {
		block string
		want  host.Env
		err   error
	}{
		"empty":              {"", host.Env{}, nil},
		"plain":              {"A=1\x00B=\x00C=x=y\x00", host.Env{"A": "1", "B": "", "C": "x=y"}, nil},
		"stray word":         {"A=1\x00word\x00", host.Env{"A": "1"}, nil},
		"all NULs":           {"\x00\x00\x00", nil, ErrWiped},
		"one NUL":            {"\x00", nil, ErrWiped},
		"no equals sign":     {"worker\x00", nil, ErrWiped},
		"title with a flag":  {"queue=mail\x00\x00\x00", nil, ErrWiped},
		"padded with spaces": {"queue=mail\x00    \x00", nil, ErrWiped},
		"start overwritten":  {"tle\x00ATH=/bin\x00", nil, ErrWiped},
	} {
		if got, err := parseEnviron([]byte(test.block)); !errors.Is(err, test.err) || !maps.Equal(got, test.want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func FuzzParseEnviron(f *testing.F) {
	f.Add([]byte("A=1\x00B=2\x00"))
	f.Add([]byte("title\x00\x00"))
	f.Fuzz(func(t *testing.T, block []byte) {
		env, err := parseEnviron(block)
		if (env == nil) == (err == nil) {
			t.Fatalf("got %v with %v", env, err)
		}
		for _, value := range env {
			if !strings.Contains(string(block), "="+value) {
				t.Fatalf("invented %q", value)
			}
		}
	})
}

func TestReadPidfile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pid")
	if _, err := ReadPidfile(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("absent file: %v", err)
	}
	read := func(text string) (int, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return ReadPidfile(path)
	}
	for _, text := range []string{"42", "42\n", "\ufeff42\r\n", "\n \n\t42 \n", "42\n/var/lib/pg\n5432\n", "\xff\xfe4\x002\x00\r\x00\n\x00", "42\x00"} {
		if pid, err := read(text); pid != 42 || err != nil {
			t.Errorf("%q: got %d, %v", text, pid, err)
		}
	}
	for text, line := range map[string]int{"": 0, " \n": 0, "0": 1, "-42": 1, "+42": 1, "4 2": 1, "\npid\n42": 2, "99999999999": 1} {
		_, err := read(text)
		if syntax, ok := errors.AsType[*files.SyntaxError](err); !ok || syntax.Line != line {
			t.Errorf("%q: got %#v, want a fault on line %d", text, err, line)
		}
	}
}

func FuzzParsePidfile(f *testing.F) {
	f.Add([]byte("\ufeff 42\r\nmore"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if pid, line := parsePidfile(data); pid < 0 || pid > 0 && line < 1 {
			t.Fatalf("got pid %d on line %d", pid, line)
		}
	})
}

func TestOverwrittenSince(t *testing.T) {
	start := time.Unix(1000, 0)
	before, after, later := start.Add(-time.Minute), start.Add(time.Minute), start.Add(time.Hour)
	justAfter := start.Add(9 * time.Millisecond)
	for name, test := range map[string]struct {
		times fileTimes
		want  bool
	}{
		"untouched":                {fileTimes{before, before, before}, false},
		"written":                  {fileTimes{before, after, after}, true},
		"written, no birth time":   {fileTimes{time.Time{}, after, after}, true},
		"chmod":                    {fileTimes{before, before, after}, false},
		"installed, then loaded":   {fileTimes{after, after, after}, false},
		"dated in the future":      {fileTimes{before, later, after}, false},
		"within the start's error": {fileTimes{before, justAfter, justAfter}, false},
	} {
		if got := test.times.overwrittenSince(start); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func procArgsFixture(argc uint32, area string) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, argc), area...)
}

func TestParseProcArgs(t *testing.T) {
	const exe, loader = "/bin/acmed\x00\x00\x00\x00\x00\x00", "\x00\x00\x00\x00ptr_munge=\x00main_stack=\x00executable_file=0x1,0x2\x00"
	for name, test := range map[string]struct {
		rest string
		args []string
		env  host.Env
		err  error
	}{
		"plain":          {"acmed\x00-v\x00A=1\x00B=2\x00" + loader, []string{"acmed", "-v"}, host.Env{"A": "1", "B": "2"}, nil},
		"no padding":     {"acmed\x00-v\x00A=1\x00pfz=0x7\x00", []string{"acmed", "-v"}, host.Env{"A": "1"}, nil},
		"empty argv[0]":  {"\x00X=y\x00A=1\x00" + loader, []string{"", "X=y"}, host.Env{"A": "1"}, nil},
		"withheld":       {"acmed\x00-v\x00", []string{"acmed", "-v"}, nil, ErrUnsupported},
		"retitled":       {"worker a=b\x00\x00\x00\x00" + loader, []string{"worker a=b", ""}, nil, ErrWiped},
		"Node's title":   {"api\x00\x00\x00\x00\x00A=1\x00B=2\x00" + loader, []string{"api", ""}, host.Env{"A": "1", "B": "2"}, nil},
		"long title":     {"api-work\x00A=1\x00B=2\x00" + loader, []string{"api-work"}, nil, ErrWiped},
		"assignment":     {"acmed\x00X=y\x00A=1\x00" + loader, []string{"acmed", "X=y"}, host.Env{"A": "1"}, nil},
		"title fills it": {"worker a=b\x00", []string{"worker a=b"}, nil, ErrUnsupported},
	} {
		got := parseProcArgs(procArgsFixture(2, exe+test.rest))
		if got.launchName != "/bin/acmed" || !slices.Equal(got.args, test.args) || !maps.Equal(got.env, test.env) || !errors.Is(got.envErr, test.err) {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}

func FuzzParseProcArgs(f *testing.F) {
	f.Add(procArgsFixture(1, "/bin/sh\x00sh\x00A=1\x00\x00ptr_munge=\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := parseProcArgs(data); (got.env == nil) == (got.envErr == nil) || len(got.args) > len(data) {
			t.Fatalf("got %#v", got)
		}
	})
}

func TestParseRegion(t *testing.T) {
	var data [1272]byte
	for offset, value := range map[int]uint64{0: 5, 80: 0x1000, 88: 0x4000, 104: 77, 136: 20, 144: 1, 152: 30, 168: 10, 184: 512} {
		binary.LittleEndian.PutUint64(data[offset:], value)
	}
	copy(data[248:], "/opt/a b")
	want := region{0x5000, true, vnode{"/opt/a b", 77, 512, fileTimes{time.Unix(10, 0), time.Unix(20, 1), time.Unix(30, 0)}}}
	if got := parseRegion(&data); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSocketStructures(t *testing.T) {
	if got := socketDescriptors([]byte{3, 0, 0, 0, 1, 0, 0, 0, 9, 0, 0, 0, 2, 0, 0, 0, 7}); !slices.Equal(got, []uint32{9}) {
		t.Errorf("got descriptors %v", got)
	}
	info := [792]byte{256: 2, 268: 0x1f, 269: 0x90, 344: 1}
	if !listensOn(&info, 8080) || listensOn(&info, 0x901f) {
		t.Error("the port is not read in network order")
	}
	info[344] = 4
	if listensOn(&info, 8080) {
		t.Error("an established connection is taken for a listener")
	}
}

func TestLacksListener(t *testing.T) {
	generation := [24]byte{0: 24}
	socket := func(state byte) []byte {
		internet, other, tcp := [104]byte{0: 104, 4: 0x10, 18: 0x1f, 19: 0x90}, [32]byte{0: 32, 4: 2}, [208]byte{0: 204, 4: 0x20, 36: state}
		return slices.Concat(generation[:], internet[:], other[:], tcp[:], generation[:])
	}
	const listening, established = 1, 4
	if lacksListener(socket(listening), 8080) || !lacksListener(socket(listening), 8081) || !lacksListener(socket(established), 8080) {
		t.Error("a listener is not told by its port and its state")
	}
	for _, table := range [][]byte{nil, socket(established)[:300], make([]byte, 100)} {
		if lacksListener(table, 8081) {
			t.Errorf("a damaged table of %d bytes is taken for proof", len(table))
		}
	}
}
