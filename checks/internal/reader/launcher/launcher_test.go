//go:build unix

package launcher

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

var programs = strings.Fields("sh bash env python node npx npm uv uvx pipx docker deno serve")

// newDirectory returns a directory with a server.js, and each of the programs in its bin.
func newDirectory(t testing.TB) string {
	dir := files.Host().Real(t.TempDir())
	if err := os.Mkdir(filepath.Join(dir, "bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range append(slices.Clone(programs), "../server.js") {
		if err := os.WriteFile(filepath.Join(dir, "bin", name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func resolve(dir, name string, args ...string) *Target {
	find := func(c Call) *executable.Program {
		return executable.Finder{Files: files.Host(), Env: c.Env, Cwd: c.Cwd}.Runnable(c.Name)
	}
	env := host.Env{"PATH": filepath.Join(dir, "bin"), "HOME": dir, "A": "xxxxxxxx"}
	return Resolver{Files: files.Host(), Find: find, Dists: dist.NewIndex(files.Host()), Now: time.Now()}.Resolve(Call{name, args, env, dir})
}

func TestShellText(t *testing.T) {
	dir := newDirectory(t)
	for text, want := range map[string]Kind{
		`node server.js`: Code,
		`cd bin && exec node ../server.js 2>/dev/null`:              Code,
		`S=server; export S; node "${S:-other}.js"`:                 Code,
		`node ~/server.js "$(date)"`:                                Code,
		`cd "$(cd bin && pwd)"; node "$(dirname "$PWD")/server.js"`: Code,
		`node gone.js`:                                   NoScript,
		`cd gone; node server.js`:                        NoDirectory,
		`PATH=/nowhere node server.js`:                   Unstartable,
		`node "$(ls)"`:                                   Opaque,
		`cd "$(ls)" && node server.js`:                   Opaque,
		`node "$OSTYPE.js"`:                              Opaque,
		`node server.js &`:                               Opaque,
		`serve || node server.js`:                        Opaque,
		`npm ci && node server.js`:                       Opaque,
		`command node server.js`:                         Opaque,
		`exec -a name node server.js`:                    Opaque,
		`PATH+=:/x; node server.js`:                      Opaque,
		`node "server.js`:                                Opaque,
		`node {1..999999999}`:                            Opaque,
		`node ${A//x/$A}`:                                Opaque,
		`sh -c 'sh -c "node server.js"'`:                 Code,
		``:                                               Opaque,
		strings.Repeat(`A=$A$A;`, 60) + `node server.js`: Opaque,
	} {
		if got := resolve(dir, "sh", "-c", text); got.Kind != want {
			t.Errorf("%.60s: got kind %d at %q, want %d", text, got.Kind, got.Path, want)
		}
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestLastSettingWins(t *testing.T) {
	dir := newDirectory(t)
	write(t, dir, "first", "B=1")
	write(t, dir, "last", "B=2")
	for _, line := range []string{"env B=1 B=2 python -m a", "uv run --no-project --env-file first --env-file last python -m a"} {
		words := strings.Fields(line)
		if got := resolve(dir, words[0], words[1:]...).Launch.Env["B"]; got != "2" {
			t.Errorf("%s: B is %q", line, got)
		}
	}
	write(t, dir, ".npmrc", "cache=/first\ncache=/last\n")
	if got := resolve(dir, "npx", "acme").Package.Dir; !files.Within(got, "/last") {
		t.Errorf("npx looks in %s", got)
	}
}

func TestScriptEndsWhereItsTextDoes(t *testing.T) {
	dir := newDirectory(t)
	for text, want := range map[string]Kind{
		`exec serve "$@"`:                             Code,
		`exec gone --token "$UNSET"`:                  Unstartable,
		`S=${UNSET:-gone}; exec $S`:                   Unstartable,
		`. gone/bin/activate; exec python -m a`:       NoScript,
		`cd gone; exec serve`:                         NoDirectory,
		`. gone/bin/activate 2>/dev/null; exec serve`: Opaque,
		`. venv-*/bin/activate; exec serve`:           Opaque,
		`cd bin; cd -; exec serve`:                    Opaque,
		`exec node serv*.js`:                          Opaque,
		`serve; popd`:                                 Opaque,
	} {
		write(t, dir, "run", text)
		inline, script := resolve(dir, "sh", "-c", text), resolve(dir, "sh", "run")
		if script.IsShellScript {
			script.Kind = Opaque
		}
		if inline.Kind != want || script.Kind != want {
			t.Errorf("%s: got kind %d with -c and %d from a script, want %d", text, inline.Kind, script.Kind, want)
		}
	}
}

func TestScriptThatMayWorkInTheClient(t *testing.T) {
	dir := newDirectory(t)
	write(t, dir, ".zshenv", "PATH=/elsewhere")
	write(t, dir, "bin/zsh", "")
	for _, text := range []string{
		"#!/bin/sh\n. $UNSET/gone/bin/activate; exec serve", "#!/bin/sh\nexec \"$UNSET\"",
		"#!/bin/sh -l\nexec gone", "#!/usr/bin/env zsh\nexec gone",
	} {
		write(t, dir, "run", text)
		if got := resolve(dir, "./run"); got.Kind != Opaque {
			t.Errorf("%q: got kind %d", text, got.Kind)
		}
	}
}

func TestWrapperThatStartsItself(t *testing.T) {
	dir := newDirectory(t)
	write(t, dir, "loop", `exec sh "$0" "$@" "$@"`)
	if got := resolve(dir, "sh", "loop", "x"); got.Kind != Opaque {
		t.Errorf("got kind %d", got.Kind)
	}
}

func TestOptions(t *testing.T) {
	o := options{}
	rest := o.cut(strings.Fields("-q -p3.12 --from=a --with b --with c acme --from d"), "-p --from --with")
	want := options{"-q": {""}, "-p": {"3.12"}, "--from": {"a"}, "--with": {"b", "c"}}
	if !reflect.DeepEqual(o, want) || !slices.Equal(rest, []string{"acme", "--from", "d"}) {
		t.Errorf("got %v and %q", o, rest)
	}
}

func TestPythonSpec(t *testing.T) {
	for written, want := range map[string]Spec{
		"acme":                           {Name: "acme"},
		"acme[cli] == 1.2":               {Name: "acme", Version: "1.2"},
		"acme@1.2":                       {Name: "acme", Version: "1.2"},
		"acme@latest":                    {Name: "acme", Latest: true},
		"acme>=1,<2":                     {Name: "acme", Range: ">=1,<2"},
		"acme==1.*":                      {Name: "acme", Range: "==1.*"},
		"./src[cli]":                     {Local: "/project/src"},
		"file:///my%20src":               {Local: "/my src"},
		"dist/acme-1.0-py3-none-any.whl": {Name: "acme", Local: "/project/dist/acme-1.0-py3-none-any.whl"},
		"acme @ git+https://h.test/a.git@3f2a9b1":          {Name: "acme", URL: "https://h.test/a.git", Version: "3f2a9b1"},
		"git+ssh://git@h.test/a.git@fix/x":                 {URL: "ssh://h.test/a.git", Ref: "fix/x"},
		"git+https://h.test:8443/a@v1.0":                   {URL: "https://h.test:8443/a", Ref: "v1.0"},
		"git+https://h.test/a#subdirectory=src/b":          {URL: "https://h.test/a", Subdirectory: "src/b"},
		"git+https://me:pass/word@h.test/a":                {URL: "https://h.test/a"},
		"git+https://me:pass/word@h.test/a@main":           {URL: "https://h.test/a", Ref: "main"},
		"git+https://me:12/word@h.test/a":                  {URL: "https://h.test/a"},
		"git+https://me:pass/word@forge/a":                 {URL: "https://forge/a"},
		"git+https://me:p@ss/word@10.0.0.1/a":              {URL: "https://10.0.0.1/a"},
		"git+https://me:pass#word@h.test/a#subdirectory=b": {URL: "https://h.test/a", Subdirectory: "b"},
		"git+http://me:word@forge:3000/a@fix/x":            {URL: "http://forge:3000/a", Ref: "fix/x"},
		"acme --token x":                                   {},
	} {
		if got := pythonSpec(files.Host(), written, "/project"); got != want {
			t.Errorf("%s: got %+v, want %+v", written, got, want)
		}
	}
}

func TestSameRepository(t *testing.T) {
	for recorded, want := range map[string]bool{
		"https://git.test/a": true, "ssh://git@git.test/a.git": true, "https://me:****@git.test/a/": true,
		"https://kit.test/a": false, "https://git.test/b@git.test/a": false, "https://": false, "https://me@": false, "": false,
	} {
		if got := pythonSpec(files.Host(), "git+https://git.test/a.git", "/").allows(&dist.Dist{URL: recorded}); got != want {
			t.Errorf("%q: got %v", recorded, got)
		}
	}
}

// FuzzAllows reaches what FuzzResolve cannot, having no installs to find.
func FuzzAllows(f *testing.F) {
	f.Add("a @ git+https://u:p/w@h.test/a@b#subdirectory=c", "https://h.test/a.git", "b")
	f.Add("git+https://", "https://", "")
	f.Add("https://h.test/a", "ssh://git@", "")
	f.Add("a~=1.2,!=1.3.*", "", "1.4")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, written, recorded, version string) {
		s := pythonSpec(files.Host(), written, dir)
		s.allows(&dist.Dist{Name: s.Name, URL: recorded, Ref: version, Version: version})
		if own := (&dist.Dist{Name: s.Name, URL: s.URL, Subdirectory: s.Subdirectory, Ref: s.Ref, Commit: s.Version}); s.URL != "" && !s.allows(own) {
			t.Errorf("%+v refuses its own install", s)
		}
	})
}

func TestNPMSpec(t *testing.T) {
	for written, want := range map[string]Spec{
		"@acme/server":            {Name: "@acme/server"},
		"@acme/server@1.2.3-rc.1": {Name: "@acme/server", Version: "1.2.3-rc.1"},
		"acme@next":               {Name: "acme", Latest: true},
		"acme@^1.2":               {Name: "acme", Range: "^1.2"},
		"file:../acme":            {Local: "/acme"},
		"github:acme/server#main": {URL: "github:acme/server", Ref: "main"},
		"acme --token x":          {},
	} {
		if got := npmSpec(written, "/project"); got != want {
			t.Errorf("%s: got %+v, want %+v", written, got, want)
		}
	}
}

func TestCacheKeyIsNPMs(t *testing.T) {
	if got := cacheKey(files.Host(), []string{"@modelcontextprotocol/server-filesystem"}, "/"); got != "a3241bba59c344f5" {
		t.Errorf("got %s", got)
	}
}

func TestSpecsAllowVersions(t *testing.T) {
	for spec, want := range map[Spec]bool{{}: true, {Version: "1.5.0-RC1"}: true, {Version: "1.5"}: false, {Range: ">=1.5"}: false, {Range: "?"}: true} {
		if spec.allowsVersion("1.5rc1") != want {
			t.Errorf("%+v: want %v", spec, want)
		}
	}
	for limit, want := range map[string]bool{"": true, "*": true, "^1": false, "^1.5.0-rc.0": true} {
		if (Spec{Name: "acme", Range: limit}).allowsNPMVersion("1.5.0-rc.1") != want {
			t.Errorf("%q: want %v", limit, want)
		}
	}
}

func TestImportsOf(t *testing.T) {
	source := "\"\"\"\nimport told\n\"\"\"\nimport os, a.b as c  # d\nfrom . import e\nfrom f import g\nif os:\n    import h\nsys.path.append('x')\nimport i\n"
	if got := importsOf(source); !slices.Equal(got, []string{"os", "a.b", "f"}) {
		t.Errorf("got %q", got)
	}
}

// FuzzResolve takes the arguments of one program, one to a line.
func FuzzResolve(f *testing.F) {
	for _, seed := range []string{
		"sh\n-c\nset -a; . ./x; cd \"$(dirname \"$0\")\" && A=${B:-c} exec node \"${A%.*}\" \"$@\"\n./x\ny",
		"bash\n-euo\npipefail\n-c\nexport A=$A$A; unset B; python -m a", "env\n-iS\nA=b serve ${A}\n-u\nB",
		"python\n-Bm\nuv\nrun\n--with\na,b\n--project=.\nx.py", "uvx\n-p3.12\n--from\na[b] @ git+https://u:p@h.test/a@b#subdirectory=c\na",
		"pipx\nrun\n--spec\na>=1,<2\na", "npx\n-y\n-p\n@a/b@^1 || 2.x\nb", "npm\nexec\n--\nmcp-remote\nhttps://h.test",
		"node\n--env-file=x\nserver.js", "docker\nrun\n-e\nA\na/b:1", "deno\nrun\n-A\nserver.js",
	} {
		f.Add(seed)
	}
	dir := newDirectory(f)
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Split(line, "\n")
		got := resolve(dir, words[0], words[1:]...)
		switch {
		case got.Kind == Code && !files.Host().Exists(got.Path):
			t.Errorf("%q passes for code", got.Path)
		case (got.Kind == NoScript || got.Kind == NoEnvFile) && files.Host().IsFile(got.Path):
			t.Errorf("%q is said to be absent", got.Path)
		case got.Kind == NotFetched && got.Package == nil && got.Path == "":
			t.Error("nothing is named as absent")
		case len(got.Path)+len(got.Detail) > 4*maxExpansion+2*len(line):
			t.Errorf("%d bytes grew to %d", len(line), len(got.Path)+len(got.Detail))
		}
	})
}
