package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"selfcheck/internal/host"
)

// lay runs a script in a new directory. A child writes, so that no fork of this process holds a program open.
func lay(t *testing.T, script string) string {
	dir := t.TempDir()
	if out, err := exec.Command("sh", "-ec", `cd "$0"; `+script, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir
}

// The imitation of sandbox-exec only starts its command. Landlock stands in for a profile that holds.
func TestSeatbeltIsTrustedOnlyAfterARefusal(t *testing.T) {
	dir := lay(t, `printf '#!/bin/sh\nshift 2; unset DYLD_LIBRARY_PATH; exec "$@"\n' >starts; printf '#!/bin/sh\nexit 65\n' >rejects; chmod +x *`)
	for name, test := range map[string]struct {
		program string
		confine func() error
		stdout  string
		err     error
	}{
		"holds":               {"starts", confine, "/opt/lib\n", nil},
		"confines nothing":    {"starts", func() error { return errors.ErrUnsupported }, "", ErrUnconfined},
		"rejects the profile": {"rejects", confine, "", ErrUnconfined},
		"is missing":          {"absent", confine, "", ErrUnconfined},
	} {
		r := newWith(host.New(nil, dir), test.confine)
		r.seatbelt = filepath.Join(dir, test.program)
		out, err := r.Run(t.Context(), Command{
			Path: "/bin/sh", Args: []string{"-c", "echo $DYLD_LIBRARY_PATH; : >written"},
			Dir: dir, Env: host.Env{"DYLD_LIBRARY_PATH": "/opt/lib"}, Untrusted: true,
		})
		r.Close()
		if _, absent := os.Stat(filepath.Join(dir, "written")); absent == nil || string(out.Stdout) != test.stdout || !errors.Is(err, test.err) {
			t.Errorf("%s: got %q, %v; the file: %v", name, out.Stdout, err, absent)
		}
	}
}

func TestStubsAreNotStarted(t *testing.T) {
	const mac = "mkdir -p usr/bin opt; touch usr/bin/git usr/bin/python3 usr/bin/xcode-select opt/git; ln -s /usr/bin/python3 opt/python; "
	const tools = "mkdir -p $dir/usr/bin; touch $dir/usr/bin/git"
	for _, test := range []struct {
		layout, program string
		stub            bool
	}{
		{"", "/usr/bin/git", true},
		{"", "/opt/python", true},
		{"", "/opt/git", false},
		{"mkdir -p Library/Developer/CommandLineTools", "/usr/bin/git", true},
		{"dir=Library/Developer/CommandLineTools; " + tools, "/usr/bin/python3", false},
		{"dir=chosen; " + tools, "/usr/bin/git", false},
		{"rm usr/bin/xcode-select", "/usr/bin/git", false},
	} {
		h := host.New(nil, "/")
		h.Files = h.Files.Rooted(lay(t, mac+test.layout))
		r := New(h)
		_, err := r.Run(t.Context(), Command{Path: test.program, Args: []string{"--version"}, Env: host.Env{"DEVELOPER_DIR": "/chosen"}})
		r.Close()
		if errors.Is(err, ErrStub) != test.stub {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
