package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// jail returns a view of a tree whose links all try to reach a file outside it.
func jail(t *testing.T) (view *FS, outside string) {
	top := t.TempDir()
	root, outside := top+"/root", top+"/secret"
	err := errors.Join(
		os.MkdirAll(root+"/etc/deep", 0o755),
		os.WriteFile(outside, []byte("outside"), 0o644),
		os.WriteFile(root+"/secret", []byte("inside"), 0o644),
		os.Symlink(outside, root+"/etc/absolute"),
		os.Symlink("/secret", root+"/etc/own"),
		os.Symlink("../../secret", root+"/etc/climb"),
		os.Symlink("/", root+"/etc/top"),
		os.Symlink("/etc/deep", root+"/down"),
		os.Symlink("loop", root+"/loop"),
	)
	if err != nil {
		t.Fatal(err)
	}
	return Host().Rooted(root), outside
}

func TestRootedViewReadsItsOwnFiles(t *testing.T) {
	view, outside := jail(t)
	for _, path := range []string{"/secret", "/etc/own", "/etc/climb", "/../secret", "/etc/top/../secret", "/down/../own"} {
		if text, err := view.ReadText(path); text != "inside" {
			t.Errorf("%s holds %q (%v), want the file inside", path, text, err)
		}
		if got := view.Real(path); got != "/secret" {
			t.Errorf("%s is really %s, want /secret", path, got)
		}
	}
	for _, path := range []string{outside, "/etc/absolute"} {
		_, err := view.Read(path)
		if failed, ok := errors.AsType[*fs.PathError](err); !ok || !Absent(err) || failed.Path != path {
			t.Errorf("%s gave %v, want that it is absent under that name", path, err)
		}
	}
	if got, want := view.Glob("/etc/top", "e*/own"), []string{"/etc/top/etc/own"}; !slices.Equal(got, want) {
		t.Errorf("the glob gave %v, want %v", got, want)
	}
	if target, _ := view.Readlink("/etc/absolute"); target != outside || !view.IsLink("/loop") {
		t.Errorf("the link reads %q, want %q", target, outside)
	}
}

func TestRealOfARelativePathStaysInTheView(t *testing.T) {
	view, _ := jail(t)
	for path, want := range map[string]string{"etc/own": "/secret", ".absent": "/.absent"} {
		if got := view.Real(path); got != want {
			t.Errorf("%s is really %s, want %s", path, got, want)
		}
	}
}

func TestRealAgreesWithTheKernelBelowARoot(t *testing.T) {
	view, _ := jail(t)
	part := rapid.SampledFrom(strings.Fields(".. .. etc deep secret absolute own climb top down loop"))
	rapid.Check(t, func(t *rapid.T) {
		path := "/" + strings.Join(rapid.SliceOfN(part, 1, 5).Draw(t, "parts"), "/")
		if text, _ := view.ReadText(path); text == "outside" {
			t.Fatalf("%s leads out", path)
		}
		want, wantErr := view.Stat(path)
		got, err := view.Lstat(view.Real(path))
		if wantErr == nil && (err != nil || !os.SameFile(got, want)) {
			t.Fatalf("%s became %s (%v), which is another file", path, view.Real(path), err)
		}
	})
}

func TestRealSpellsNamesAsTheDiskDoes(t *testing.T) {
	root := Host().Real(t.TempDir())
	if err := errors.Join(os.MkdirAll(root+"/Src/Acme", 0o755), os.Symlink("SRC", root+"/Link")); err != nil {
		t.Fatal(err)
	}
	view := Host()
	view.ignoresCase = true
	if got, want := view.Real(root+"/link/ACME/New.py"), filepath.Join(root, "Src/Acme/New.py"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWaitingNamesTheCallThatHangs(t *testing.T) {
	view := Host()
	during, _ := onTarget(view, "/mnt/slow", func(string) ([]string, error) { return view.Waiting(), nil })
	if after := view.Waiting(); !slices.Equal(during, []string{"/mnt/slow"}) || len(after) > 0 {
		t.Errorf("it waits for %v during the call, and for %v after it", during, after)
	}
}

func TestARootWithinARootStaysInside(t *testing.T) {
	view, _ := jail(t)
	for _, dir := range []string{"/..", "/etc/top", "/down/../.."} {
		if text, err := view.Rooted(dir).ReadText("/secret"); text != "inside" {
			t.Errorf("below %s, the file holds %q (%v)", dir, text, err)
		}
	}
}
