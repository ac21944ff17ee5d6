package procinfo

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func expectImage(t *testing.T, p *Process, want Image) {
	t.Helper()
	images := must(p.Images())
	others := slices.DeleteFunc(slices.Clone(images), func(image Image) bool { return image == want })
	if len(others) != len(images)-1 || slices.ContainsFunc(others, func(image Image) bool { return image.State != Current }) {
		t.Errorf("got %+v, want %+v and the rest current", images, want)
	}
}

func TestExecutableImage(t *testing.T) {
	program := must(os.ReadFile("/bin/sh"))
	for _, name := range []string{"a b", "sh (deleted)", "new\nline"} {
		path := filepath.Join(tempDir(t), name)
		install(path, append(program, '1'))
		cmd := command(t, path, "-c", waitScript)
		cmd.Args[0] = "sh"
		running := start(t, cmd)
		expect := func(state ImageState) {
			t.Helper()
			p := running.read()
			expectImage(t, p, Image{path, true, state})
			if p.Exe != path {
				t.Errorf("exe %q, want %q", p.Exe, path)
			}
		}
		expect(Current)
		install(path, append(program, '1'))
		expect(SameBytes)
		install(path, append(program, '2'))
		expect(Replaced)
		install(path, program)
		expect(Replaced)
		check(os.Remove(path))
		expect(Gone)
	}
}

// preload starts a shell with a copy of its own C library at path.
func preload(t *testing.T, path string) (*Process, []byte) {
	images := must(start(t, shell(t, waitScript)).read().Images())
	libc := slices.IndexFunc(images, func(image Image) bool { return strings.HasPrefix(filepath.Base(image.Path), "libc.so") })
	content := must(os.ReadFile(images[libc].Path))
	install(path, content)
	cmd := shell(t, waitScript)
	cmd.Env = append(cmd.Env, "LD_PRELOAD="+path)
	return start(t, cmd).read(), content
}

func TestReplacedLibrary(t *testing.T) {
	path := tempDir(t) + "/site-packages/lib.so"
	p, content := preload(t, path)
	expectImage(t, p, Image{Path: path})

	// Under Yama the memory is open to us too, since the shell is our child.
	install(path, content)
	expectImage(t, p, Image{Path: path, State: SameBytes})
	for _, section := range []string{".text", ".rodata"} {
		patched := bytes.Clone(content)
		patched[must(elf.NewFile(bytes.NewReader(content))).Section(section).Offset]++
		install(path, patched)
		expectImage(t, p, Image{Path: path, State: Replaced})
	}
	check(os.Remove(path))
	expectImage(t, p, Image{Path: path, State: Gone})
}

func TestOverwrittenLibrary(t *testing.T) {
	path := tempDir(t) + "/lib.so"
	p, content := preload(t, path)
	time.Sleep(50 * time.Millisecond) // beyond the error of the start time

	check(os.Chmod(path, 0o700))
	check(os.Link(path, path+".link"))
	expectImage(t, p, Image{Path: path})

	file := must(os.OpenFile(path, os.O_WRONLY, 0))
	must(file.Write(content[:1]))
	check(file.Close())
	expectImage(t, p, Image{Path: path, State: Overwritten})
}

func TestUnpackedLibraryIsIgnored(t *testing.T) {
	path := tempDir(t) + "/lib.so"
	p, _ := preload(t, path)
	p.Env["TMPDIR"] = filepath.Dir(path)
	check(os.Remove(path))
	if images := must(p.Images()); slices.ContainsFunc(images, func(image Image) bool { return image.Path == path }) {
		t.Errorf("got %+v", images)
	}
}

func TestCodeThatIsNoLibrary(t *testing.T) {
	path := tempDir(t) + "/code cache (deleted)"
	install(path, []byte("machine code"))
	p := start(t, helper(t, "map", path)).read()
	expectImage(t, p, Image{Path: path})

	install(path, []byte("machine code"))
	want := Unverified
	if _, err := os.Stat(p.mapFile(must(readMaps(p.PID))[0])); err == nil {
		want = SameBytes
	}
	expectImage(t, p, Image{Path: path, State: want})
}
