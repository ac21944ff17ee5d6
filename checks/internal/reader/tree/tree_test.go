package tree

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"selfcheck/internal/files"
)

func write(t *testing.T, content map[string]string) string {
	tree, dir := fstest.MapFS{}, t.TempDir()
	for name, text := range content {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func newWalker() Walker { return Walker{View: files.Host(), Seen: new(atomic.Int64)} }

func TestIdentityIsInJavaScriptsOrder(t *testing.T) {
	// A pair of surrogates precedes U+FF21 in UTF-16, and follows it in UTF-8.
	ordered := []string{"pyproject.toml", "rlm/__pycache__/z.py", "rlm/a.py", "rlm/a/b.py", "rlm/\U00020000.py", "rlm/\uFF21.py"}
	content, want := map[string]string{"rlm/data.txt": "ignored"}, sha256.New()
	for _, name := range ordered {
		content[name] = "in " + name
		fmt.Fprintf(want, "%s\x00in %s\x00", filepath.FromSlash(name), name)
	}
	dir := write(t, content)
	if got, err := newWalker().Identity(t.Context(), dir, []string{filepath.Join(dir, "rlm")}); got != fmt.Sprintf("sha256:%x", want.Sum(nil)) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCompareReadsToTheEnd(t *testing.T) {
	chunk := strings.Repeat("x", chunkSize)
	source := write(t, map[string]string{"equal": chunk + chunk, "late": chunk + "a", "longer": chunk, "kind": "", "d/source": ""})
	copied := write(t, map[string]string{"equal": chunk + chunk, "late": chunk + "b", "longer": chunk + "x", "kind/file": "", "e/copy": ""})
	d, err := newWalker().Compare(t.Context(), source, copied)
	if err != nil || d.Equal != 1 || !slices.Equal(d.Changed, []string{"kind", "late", "longer"}) ||
		!slices.Equal(d.OnlySource, []string{"d/source"}) || !slices.Equal(d.OnlyCopy, []string{"e/copy"}) {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestTheLimitIsForEachWalk(t *testing.T) {
	w, dir := newWalker(), write(t, map[string]string{"a": ""})
	w.Seen.Store(maxFiles)
	if _, err := w.Compare(t.Context(), dir, dir); err != nil {
		t.Errorf("an earlier walk counts: %v", err)
	}
	if err := w.count(t.Context(), new(maxFiles), 1); !errors.Is(err, ErrTooManyFiles) {
		t.Errorf("got %v past the limit", err)
	}
}

func TestWorkThatIsCutShortSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := write(t, map[string]string{"a.py": ""})
	_, compareErr := newWalker().Compare(ctx, dir, dir)
	_, identityErr := newWalker().Identity(ctx, dir, []string{filepath.Join(dir, "a.py")})
	if !errors.Is(compareErr, context.Canceled) || !errors.Is(identityErr, context.Canceled) {
		t.Errorf("got %v and %v", compareErr, identityErr)
	}
}
