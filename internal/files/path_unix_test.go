//go:build unix

package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// linkedTree has links to a deeper directory, to a file, to nothing and through other links.
func linkedTree(t *testing.T) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	must(os.MkdirAll(root+"/a/b/c", 0o755))
	must(os.WriteFile(root+"/a/file", nil, 0o644))
	for link, target := range map[string]string{"deep": "a/b/c", "a/up": "..", "a/b/file": "../file", "dead": "nowhere", "through": "deep/../c"} {
		must(os.Symlink(target, filepath.Join(root, link)))
	}
	return root
}

func TestJoinAndRealReachWhatTheKernelDoes(t *testing.T) {
	root := linkedTree(t)
	part := rapid.SampledFrom(strings.Fields(".. .. a b c file deep up dead through missing"))
	rapid.Check(t, func(t *rapid.T) {
		path := strings.Join(rapid.SliceOfN(part, 1, 5).Draw(t, "parts"), "/")
		want, wantErr := os.Stat(root + "/" + path)
		for _, reached := range []string{Host().Join(root, path), Host().Real(root + "/" + path)} {
			got, err := os.Stat(reached)
			if (err == nil) != (wantErr == nil) || err == nil && !os.SameFile(got, want) {
				t.Fatalf("%s became %s (%v), which the kernel does not reach (%v)", path, reached, err, wantErr)
			}
		}
	})
}

func TestJoinKeepsLinksThatNoDotsFollow(t *testing.T) {
	root := linkedTree(t)
	if got, want := Host().Join(root, "a/../deep/./x"), root+"/deep/x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
