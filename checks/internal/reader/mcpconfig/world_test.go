package mcpconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// madeUp is a secret of no known shape.
const madeUp = "q7Zk2Rw9Xb4Tn8Vc1Lm5Hs3Jd6Fg0Py"

// world is a home directory with a checkout in it, and a system root beside it.
type world struct {
	testing.TB
	Query
}

func newWorld(t testing.TB) *world {
	root := t.TempDir()
	w := &world{t, Query{Files: files.Host(),
		Hide: func(...string) {},
		Name: "acme", GOOS: "linux", Home: filepath.Join(root, "home"), Cwd: filepath.Join(root, "home", "work"),
		SystemRoot: filepath.Join(root, "system"),
		Env:        host.Env{"PATH": "/bin", "PYTHONPATH": "/shell", "LANG": "C", "API_TOKEN": madeUp, "REGION": "north"},
	}}
	w.write(".git/HEAD", "")
	return w
}

func (w *world) path(name string) string {
	switch {
	case strings.HasPrefix(name, "~/"):
		return filepath.Join(w.Home, name[2:])
	case strings.HasPrefix(name, "/"):
		return filepath.Join(w.SystemRoot, name)
	}
	return filepath.Join(w.Home, "work", name)
}

func (w *world) write(name, text string) string {
	w.Helper()
	path := w.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		w.Fatal(err)
	}
	return path
}

// define writes a JSON file that has the entry under key.
func (w *world) define(name, key, entry string) string {
	w.Helper()
	return w.write(name, fmt.Sprintf(`{%q: {%q: %s}}`, key, w.Query.Name, entry))
}

func (w *world) server() Server {
	w.Helper()
	result := Find(w.Query)
	if len(result.Servers) != 1 || len(result.Broken) > 0 {
		w.Fatalf("want one server and nothing broken, got %+v", result)
	}
	return result.Servers[0]
}

// secrets returns what a search asks to have hidden.
func (w *world) secrets() (found []string) {
	q := w.Query
	q.Hide = func(secrets ...string) { found = append(found, secrets...) }
	Find(q)
	return found
}

func (w *world) wantOff(reason Reason, field string, verified bool) Off {
	w.Helper()
	off := w.server().Off
	if off == nil || off.Reason != reason || off.Field != field || off.Verified != verified {
		w.Fatalf("Off = %+v, want reason %d, field %q, verified %t", off, reason, field, verified)
	}
	return *off
}

func (w *world) item(s Server, name string) audit.Item {
	w.Helper()
	i := slices.IndexFunc(s.Audit, func(item audit.Item) bool { return item.Name == name })
	if i < 0 {
		w.Fatalf("no item %q in %+v", name, s.Audit)
	}
	return s.Audit[i]
}

func (w *world) wantReference(s Server, name string, want audit.Reference) {
	w.Helper()
	equal(w.TB, w.item(s, name).References, []audit.Reference{want})
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
