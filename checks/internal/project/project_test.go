package project

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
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
		{"tool.poetry.packages = [{include = 'a'}, {include = 'b', format = 'sdist'}]", "a/__init__.py b/__init__.py", "a", "a"},
	} {
		tree, dir := fstest.MapFS{"pyproject.toml": {Data: []byte("project.name = 'Acme-Kit'\n" + c.settings)}}, t.TempDir()
		for name := range strings.FieldsSeq(c.files) {
			tree[name] = &fstest.MapFile{}
		}
		if err := os.CopyFS(dir, tree); err != nil {
			t.Fatal(err)
		}
		p := Read(dir)
		if packages, main := strings.Join(p.Packages(), " "), strings.Join(p.Main(), " "); packages != c.packages || main != c.main || p.Err != nil {
			t.Errorf("%q with %s: packages %q, main %q, %v", c.settings, c.files, packages, main, p.Err)
		}
	}
}
