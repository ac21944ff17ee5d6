//go:build unix

package sandbox_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A scene is a directory that is also the home, and a runner that does not confine.
type scene struct {
	*testing.T
	host   *host.Host
	runner *sandbox.Runner
}

func newScene(t *testing.T) scene {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	h := host.New([]string{"HOME=" + dir, "PATH=/usr/bin:/bin:" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}, dir)
	return scene{t, h, sandbox.Unconfined(h)}
}

func (s scene) sh(script string) {
	cmd := exec.Command("/bin/sh", "-ec", script)
	cmd.Dir, cmd.Env = s.host.Cwd, s.host.Env.Pairs()
	if out, err := cmd.CombinedOutput(); err != nil {
		s.Fatalf("%v: %s", err, out)
	}
}

func (s scene) changedBy(action func()) []string {
	snapshot := func() map[string]string {
		state := map[string]string{}
		err := filepath.WalkDir(s.host.Cwd, func(path string, _ fs.DirEntry, _ error) error {
			var stat unix.Stat_t
			err := unix.Lstat(path, &stat)
			state[path] = fmt.Sprint(stat.Ino, stat.Size, stat.Mtim, stat.Ctim)
			return err
		})
		if err != nil {
			s.Fatal(err)
		}
		return state
	}
	before := snapshot()
	action()
	after := snapshot()
	maps.DeleteFunc(after, func(path, state string) bool { return before[path] == state })
	return slices.Sorted(maps.Keys(after))
}

// holds checks that careful changes nothing, in a scene where the plain command does.
func (s scene) holds(careful func(), plain string) {
	if changed := s.changedBy(careful); len(changed) > 0 || s.runner.Children() != "unconfined" {
		s.Errorf("children were %s, and changed %q", s.runner.Children(), changed)
	}
	if len(s.changedBy(func() { s.sh(plain) })) == 0 {
		s.Errorf("%s changes nothing here either, so the scene proves nothing", plain)
	}
}

func TestFlagsAloneKeepTheProbeReadOnly(t *testing.T) {
	s := newScene(t)
	s.sh(`python3 -B -m venv --without-pip v; cd v/lib/*/site-packages; mkdir acme; touch acme/core.py helper.py
		echo 'open("imported", "w")' >acme/__init__.py
		echo 'import helper' >compiles.pth
		echo 'import os; open("written", "w")' >writes.pth
		echo 'import os; os.chmod("v", 0o700)' >chmods.pth
		echo 'import os; os.mkdir("made")' >makes.pth
		echo 'import subprocess; subprocess.call(["touch", "spawned"])' >spawns.pth`)
	s.holds(func() {
		l := python.Launch{Interpreter: s.host.Abs("v/bin/python"), Cwd: s.host.Cwd, Env: s.host.Env}
		r, err := python.Resolve(t.Context(), s.runner, l, "acme.core")
		if err != nil || filepath.Base(r.Lookups["acme.core"].Last().Winner().Origin) != "core.py" {
			t.Errorf("acme.core was not found: %v", err)
		}
	}, "v/bin/python -c 'import acme.core'")
}

func TestFlagsAloneKeepGitReadOnly(t *testing.T) {
	s := newScene(t)
	s.sh(`git config --global user.name Test; git config --global user.email test@example.invalid; git config --global maintenance.auto false
		printf '#!/bin/sh\ntouch "$HOME/ran"; cat\n' >spy; chmod +x spy
		for name in sub repo; do
			git init -q $name; echo text >$name/file; echo 'file filter=spy' >$name/.gitattributes
			git -C $name add .; git -C $name commit -qm first
		done
		cd repo; git -c protocol.file.allow=always submodule -q add ../sub; git commit -qm second; git tag v1.0
		for dir in . sub; do
			git -C $dir config filter.spy.clean ~/spy; git -C $dir config filter.spy.required true; git -C $dir config core.fsmonitor ~/spy
			touch -t 200101010000 $dir/file
		done
		mkdir -p .git/hooks; cp ~/spy .git/hooks/post-index-change; git config --global trace2.normalTarget ~/trace`)
	s.holds(func() {
		ctx, client, c := t.Context(), git.NewClient(s.host, s.runner), git.Find(files.Host(), s.host.Abs("repo"))
		status := client.Status(ctx, c)
		head, _ := client.Resolve(ctx, c, "HEAD")
		tag, _ := client.Tag(ctx, c, "1.0")
		_, err := client.WouldIgnore(ctx, c, []string{"file"})
		if status.Err != nil || err != nil || head != status.Head || tag != head || len(status.Modified) > 0 || !client.Tracks(ctx, s.host.Abs("repo/file")) {
			t.Errorf("got %+v, HEAD %s, tag %s, %v", status, head, tag, err)
		}
	}, "git -C repo status")
}
