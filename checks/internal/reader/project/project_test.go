package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"selfcheck/internal/files"
)

func TestPackages(t *testing.T) {
	const hatch = "build-system.build-backend = 'hatchling.build'\n"
	for _, c := range []struct{ settings, files, packages, main string }{
		{"", "src/acme_kit/__init__.py src/extra/__init__.py tests/__init__.py", "acme_kit extra", "acme_kit"},
		{hatch, "src/acme_kit/__init__.py src/extra/__init__.py", "acme_kit", "acme_kit"},
		{hatch, "rlm/__init__.py tests/__init__.py noxfile.py run.py", "", "rlm"},
		{"", "src/acme/kit/__init__.py", "acme.kit", "acme.kit"},
		{"", "lone.py setup.py conftest.py", "", "lone"},
		{"tool.setuptools.packages.find = {where = ['code'], exclude = ['b*']}", "code/a/__init__.py code/b/__init__.py", "a", "a"},
		{"tool.setuptools.package-dir = {a = 'code', 'a.b' = 'more'}", "code/__init__.py more/__init__.py", "a", "a"},
		{hatch + "tool.hatch.build.targets.wheel.sources = ['code']", "code/acme_kit/__init__.py", "acme_kit", "acme_kit"},
		{"tool.setuptools.packages = ['src']", "src/__init__.py src/app.py", "src", "src"},
		{hatch + "tool.hatch.build.targets.wheel.only-include = ['a']", "a/__init__.py b/__init__.py", "a", "a"},
		{"tool.poetry.packages = [{include = 'a'}, {include = 'b', format = 'sdist'}]", "a/__init__.py b/__init__.py", "a", "a"},
	} {
		tree, dir := fstest.MapFS{"pyproject.toml": {Data: []byte("project.name = 'Acme-Kit'\n" + c.settings)}}, t.TempDir()
		for name := range strings.FieldsSeq(c.files) {
			tree[name] = &fstest.MapFile{}
		}
		if err := os.CopyFS(dir, tree); err != nil {
			t.Fatal(err)
		}
		p := Read(files.Host(), dir)
		if packages, main := strings.Join(p.Packages(), " "), strings.Join(p.Main(), " "); packages != c.packages || main != c.main || p.Err != nil {
			t.Errorf("%q with %s: packages %q, main %q, %v", c.settings, c.files, packages, main, p.Err)
		}
	}
}

func TestLegacySettings(t *testing.T) {
	for _, c := range []struct{ file, text, name, main string }{
		{"setup.cfg", "[metadata]\r\nname = acme-kit\r\n[options]\r\npackage_dir =\r\n  ; why\r\n  = code\r\n", "acme-kit", "acme"},
		{"setup.py", "name = 'no'\nsetup(\n  name='acme-kit',\n  package_dir={'other': 'code/acme',\n})", "acme-kit", "other"},
		{"setup.py", "setup(name=NAME, ext_modules=[Extension(name='fast')], package_dir={'': 'code'})", "", "acme"},
		{"setup.py", "setup(name='acme' + SUFFIX, package_dir={'': 'code' + SUFFIX})", "", "run"},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{c.file: {Data: []byte(c.text)}, "code/acme/__init__.py": {}, "run.py": {}}); err != nil {
			t.Fatal(err)
		}
		if p := Read(files.Host(), dir); p.Name != c.name || strings.Join(p.Main(), " ") != c.main {
			t.Errorf("%q: the name %q, main %q", c.text, p.Name, p.Main())
		}
	}
}

func TestOmits(t *testing.T) {
	for patterns, want := range map[string]bool{
		"test_*.py": true, "**/dev/**": true, "dev/": true, "/src/acme/dev": true, "acme/*/test_a.py": true,
		"/dev": false, "de": false, "*.pyc": false, "dev !test_a.py": false,
	} {
		if got := (&Python{Dir: "/p", omitted: strings.Fields(patterns)}).Omits("/p/src/acme/dev/test_a.py"); got != want {
			t.Errorf("%s: got %v", patterns, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("[project]\nname = 'acme'\n[tool.setuptools.packages.find]\nwhere = ['src']\n[tool.hatch.build]\nexclude = ['*.md']\n",
		"[options]\npackage_dir =\n  =src\n", `setup(name="acme", package_dir={"": "src"})`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, pyproject, config, script string) {
		for name, text := range map[string]string{"pyproject.toml": pyproject, "setup.cfg": config, "setup.py": script} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		p := Read(files.Host(), dir)
		p.Omits(filepath.Join(dir, "src", "acme", "core.py"))
		if at := p.Locate("acme"); at != "" && !files.Host().Exists(at) {
			t.Fatalf("acme is said to be at %s", at)
		}
	})
}
