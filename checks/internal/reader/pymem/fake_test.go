package pymem

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"slices"
	"testing"
)

// fake is an address space of a few pages that starts at fakeBase.
type fake []byte

const fakeBase = 0x10000

func (f fake) ReadAt(page []byte, address int64) (int, error) {
	if address < fakeBase || address-fakeBase >= int64(len(f)) {
		return 0, fs.ErrInvalid
	}
	clear(page)
	copy(page, f[address-fakeBase:])
	return len(page), nil
}

func (f fake) put(offset uint64, words ...uint64) {
	for i, word := range words {
		binary.LittleEndian.PutUint64(f[offset+8*uint64(i):], word)
	}
}

// fakePython is a library that has only a SysV hash table and, as under musl,
// an unrelocated dynamic section. Its interpreter has a sys and little else, in
// the layout of 3.12.
func fakePython(hexVersion uint64) fake {
	const dynamic, hash, symbols, names, version, runtime, interpreter = 176, 240, 272, 368, 416, 424, 480
	f := make(fake, interpreter+360)
	copy(f, "\x7fELF\x02\x01")
	f.put(32, 64, 0, 0, 2)
	f.put(64, 1)
	f.put(120, 2, dynamic, dynamic)
	f.put(dynamic, 4, hash, 5, names, 6, symbols)
	f.put(hash, 1|4<<32, 1, 2|3<<32) // one bucket, chained 1, 2, 3
	copy(f[names:], "\x00Py_IsInitialized\x00_PyRuntime\x00Py_Version\x00")
	const defined = 1 << 48
	f.put(symbols+24, 1|defined, 1, 0, 18|defined, runtime, 0, 29|defined, version)
	f.put(version, hexVersion)
	f.put(runtime+48, fakeBase+interpreter)

	add := func(words ...uint64) uint64 {
		offset := uint64(len(f))
		f = append(f, make([]byte, 8*len(words))...)
		f.put(offset, words...)
		return fakeBase + offset
	}
	class := func(flags uint64) uint64 { return add(flags) - typeFlags }
	strType, dictType, listType := class(isStr), class(isDict), class(isList)
	str := func(text string) uint64 {
		const compactASCII = 1<<2 | 1<<5 | 1<<6
		address := add(1, strType, uint64(len(text)), 0, compactASCII, 0)
		copy(f[address-fakeBase+40:], text)
		return address
	}
	dict := func(entries ...uint64) uint64 {
		keys := add(slices.Concat([]uint64{1, 3<<8 | 1<<16, 0, uint64(len(entries) / 2), 0}, entries)...)
		return add(1, dictType, 0, 0, keys, 0)
	}
	module := add(1, 0, 0)
	sys := dict(str("modules"), dict(str("sys"), module), str("path"), add(1, listType, 2, add(str("/lib"), str("secret"))))
	f.put(module-fakeBase+moduleDict, sys)
	f.put(interpreter+352, sys)
	return f
}

func nothingExists(string) bool { return false }

func readFake(t *testing.T, f fake, q Query) (*Snapshot, error) {
	m := newMemory(t.Context(), f)
	m.reads = maxReads - 50_000 // keeps garbage quick to refuse
	python, err := findRuntime(m, []uint64{0x5000, fakeBase})
	if err != nil {
		return nil, err
	}
	return python.snapshot(m, q, nothingExists)
}

func TestSysVHashTableOnly(t *testing.T) {
	got, err := readFake(t, fakePython(0x030c00c2), Query{})
	if err != nil || got.Version != "3.12.0rc2" || !slices.Equal(got.Path, []string{"/lib"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUnknownVersionsAreRefused(t *testing.T) {
	for _, hexVersion := range []uint64{0x031000f0, 0x040c00f0, 0x030700f0, 0} {
		if _, err := readFake(t, fakePython(hexVersion), Query{}); !errors.Is(err, ErrUnknownVersion) {
			t.Errorf("%#x: got %v", hexVersion, err)
		}
	}
}

func FuzzProcessMemory(f *testing.F) {
	f.Add([]byte(fakePython(0x030c04f0)))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := readFake(t, data, Query{Modules: []string{"acme"}, Objects: []string{"sys:path.x"}, Variables: []string{"A"}})
		if (got == nil) == (err == nil) {
			t.Fatalf("got %+v with %v", got, err)
		}
		if got != nil && slices.ContainsFunc(got.Path, func(path string) bool { return path != "" && !looksLikePath(path, nothingExists) }) {
			t.Fatalf("let %q through", got.Path)
		}
	})
}

// FuzzObjects starts at any address and in every layout, which mutations of a
// whole process seldom reach.
func FuzzObjects(f *testing.F) {
	seed := fakePython(0)
	for row := range layouts {
		f.Add([]byte(seed), uint16(len(seed)-48), uint8(row), row < 3)
	}
	f.Fuzz(func(t *testing.T, data []byte, offset uint16, row uint8, freeThreaded bool) {
		m := newMemory(t.Context(), fake(data))
		m.reads = maxReads - 50_000
		r := reading{heap: heap{m, &cpython{layout: layouts[int(row)%len(layouts)], freeThreaded: freeThreaded}}, exists: nothingExists}
		o := fakeBase + object(offset)
		r.item(o, "path")
		m.forgive()
		if text, _ := r.text(o); len(text) > 4*maxText {
			t.Fatalf("read %d bytes", len(text))
		}
		m.forgive()
		r.attribute(o, "path")
		m.forgive()
		if got := r.module(o, r.moment(o)); got.Version != "" && !looksLikeVersion(got.Version) {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestThreeInARowMustAgree(t *testing.T) {
	for readings, want := range map[string]string{"aaa": "a", "aabccc": "c", "aa!bbb": "b", "aab": "", "aa!": "", "!": ""} {
		taken := 0
		got, err := agree(t.Context(), func() (*Snapshot, error) {
			reading := string(readings[taken%len(readings)])
			taken++
			if reading == "!" {
				return nil, ErrUnstable
			}
			return &Snapshot{Prefix: reading}, nil
		})
		if want == "" && !errors.Is(err, ErrUnstable) || want != "" && (err != nil || got.Prefix != want) {
			t.Errorf("%s: got %+v, %v", readings, got, err)
		}
	}
}

func TestShapes(t *testing.T) {
	for text, want := range map[string]bool{
		"1": true, "v2.0": true, "1!2.0rc1": true, "2024.1.post1+g12ab-dirty": true,
		"": false, "unknown": false, "1234567890": false, "9f86d081": false, "1.0 beta": false, "123:AAE.x": false,
	} {
		if looksLikeVersion(text) != want {
			t.Errorf("version %q: want %v", text, want)
		}
	}
	for text, want := range map[string]bool{
		"/a b": true, ".": true, "../x": true, "app.py": true, "__editable__.acme-1.0.finder.__path_hook__": true,
		"-c": false, "<stdin>": false, "wJalr/K7MDENG/bPx": false, "https://u:p@host/x.zip": false, "/a\x1b[0m": false,
	} {
		if looksLikePath(text, nothingExists) != want {
			t.Errorf("path %q: want %v", text, want)
		}
	}
}
