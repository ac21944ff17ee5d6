//go:build realtools

package version

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// holdAgainst gives a program the versions and specifiers, and expects its order and its verdict for every pair.
func holdAgainst(t *testing.T, scheme Scheme, versions, specifiers []string, real *exec.Cmd) {
	question, _ := json.Marshal([][]string{versions, specifiers})
	real.Stdin, real.Stderr, real.Env = bytes.NewReader(question), os.Stderr, []string{"HOME=" + t.TempDir()}
	out, err := real.Output()
	var answer struct {
		Order  [][]int
		Allows [][]bool
	}
	if err != nil || json.Unmarshal(out, &answer) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for i, version := range versions {
		for j, other := range versions {
			if got := scheme.Compare(version, other); got != answer.Order[i][j] {
				t.Errorf("%s against %s: got %d", version, other, got)
			}
		}
		for j, specifier := range specifiers {
			if got, err := scheme.Satisfies(version, specifier); err != nil || got != answer.Allows[i][j] {
				t.Errorf("%s in %q: got %v, %v", version, specifier, got, err)
			}
		}
	}
	t.Logf("%d orders, %d verdicts", len(versions)*len(versions), len(versions)*len(specifiers))
}

func tool(t *testing.T, path string) string {
	dir := os.Getenv("SELFCHECK_TOOLS")
	if dir == "" {
		t.Fatal("SELFCHECK_TOOLS is not set; run make test-real")
	}
	return filepath.Join(dir, path)
}

func TestRealPackaging(t *testing.T) {
	const program = `
import json, sys
from pip._vendor.packaging.specifiers import SpecifierSet
from pip._vendor.packaging.version import Version
texts, specifiers = json.load(sys.stdin)
versions = [Version(text) for text in texts]
json.dump({
    "order": [[(a > b) - (a < b) for b in versions] for a in versions],
    "allows": [[SpecifierSet(s).contains(v, prereleases=True) for s in specifiers] for v in versions],
}, sys.stdout)`
	versions := strings.Fields(`0 0.9 1 1.0.0 v1.4 1.4.2 1.4.2.1 1.5 1.5.0RC1 1.5.dev3 1.5.post1 1.5+cpu 1.5.1.dev2+g1a2b3c4
		1.10 2.0a1 2.0 2.0.1 3.13.0 2024.01.5 1!0.5`)
	specifiers := strings.Split(`|>=1|>=1, <2|>1.5|<1.5|<=1.5|>=1.5|==1.5|==1.5+cpu|!=1.5|==1.*|==1.5.*|!=1.5.*|~=1.4|~=1.4.2|~=1.4.2.0|`+
		`>=1.5rc1|<2.0b1|>=1.5.dev0|>1.5.post0|>=2|>= 3.9, !=3.10.*|>=1!0|===1.5|>2,<1`, "|")
	holdAgainst(t, Python, versions, specifiers, exec.Command(tool(t, "python-3.13/bin/python"), "-IBc", program))
}

func TestRealNPMSemver(t *testing.T) {
	const program = `
const semver = require("module").createRequire(require("fs").realpathSync(process.argv[1]))("semver")
const [versions, ranges] = JSON.parse(require("fs").readFileSync(0))
console.log(JSON.stringify({
  order: versions.map(a => versions.map(b => semver.compare(a, b))),
  allows: versions.map(v => ranges.map(r => semver.satisfies(v, r))),
}))`
	versions := strings.Fields(`0.0.3 0.0.4 0.2.1 0.2.9 0.3.0 1.0.0 v1.2.3 1.2.3-beta.2 1.2.3-beta.10 1.2.3+build 1.3.0 1.10.0
		2.0.0-rc.1 2.0.0 2.0.1 3.1.0 20.11.1`)
	ranges := strings.Split(`;*;1;1.x;1.2;=1.2.3;v1.2.3;^1.2.0;^0.2.1;^0.0.3;^0;~1.2.3;~1;>=1 <2;>1;<=1.2;>= 18;^1 || ^3;1.0.0 - 2.0.0;1 - 2;`+
		`^1.2.3-beta.2;>=2.0.0-0;<2;^18.17.0 || >=20.5.0`, ";")
	npm, err := exec.LookPath("npm")
	if err != nil {
		t.Fatal(err)
	}
	holdAgainst(t, NPM, versions, ranges, exec.Command("node", "-e", program, npm))
}

func TestRealMarkers(t *testing.T) {
	const program = `
import json, sys
from pip._vendor.packaging.markers import Marker
environments, markers = json.load(sys.stdin)
json.dump([[Marker(m).evaluate(e) for m in markers] for e in environments], sys.stdout)`
	environments := []Environment{
		{"python_version": "3.9", "python_full_version": "3.9.18", "sys_platform": "linux", "os_name": "posix",
			"platform_machine": "x86_64", "platform_python_implementation": "CPython", "extra": ""},
		{"python_version": "3.13", "python_full_version": "3.13.0", "sys_platform": "win32", "os_name": "nt",
			"platform_machine": "AMD64", "platform_python_implementation": "PyPy", "extra": "test"},
	}
	terms := strings.Split(`python_version<"3.10";python_version >= '3.9';'3.10' <= python_version;python_version ~= "3.10";`+
		`python_full_version == '3.13.*';python_full_version != "3.9.*";python_version > "3";python_version=="3.9.0";`+
		`python_full_version < '3.13.0a1';python_version === "3.9";python_version in "3.8 3.9";python_version not in '2.7, 3.13';`+
		`sys_platform == "win32";sys.platform != 'linux';"lin" in sys_platform;platform_machine  not  in "x86_64 aarch64";`+
		`os_name=="a (or) b";python_implementation == "PyPy";platform_python_implementation != "cpython";extra == "test"`, ";")
	markers := slices.Clone(terms)
	for i, a := range terms {
		for _, b := range terms {
			c := terms[(i+7)%len(terms)]
			markers = append(markers, a+" or "+b+" and "+c, "("+a+" or "+b+")and("+c+")", a+" and "+b+" or (("+c+"))")
		}
	}
	question, _ := json.Marshal([]any{environments, markers})
	real := exec.Command(tool(t, "python-3.13/bin/python"), "-IBc", program)
	real.Stdin, real.Stderr, real.Env = bytes.NewReader(question), os.Stderr, []string{"HOME=" + t.TempDir()}
	out, err := real.Output()
	var holds [][]bool
	if err != nil || json.Unmarshal(out, &holds) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for i, environment := range environments {
		for j, marker := range markers {
			if got, err := environment.Evaluate(marker); err != nil || got != truthOf(holds[i][j]) {
				t.Errorf("%s in %v: got %v, %v", marker, environment, got, err)
			}
		}
	}
	t.Logf("%d verdicts", len(environments)*len(markers))
}
