//go:build unix && realtools

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/files"
)

// listDistributions prints each distribution's name, and then its top-level modules.
const listDistributions = `
import importlib.metadata as m, importlib.util as u, sys
owners = m.packages_distributions()
for name in sorted({d.name for d in m.distributions(path=[sys.argv[1]])}):
    print(name, *(top for top in owners if name in owners[top] and top.isidentifier() and top != "__pycache__" and u.find_spec(top)))
`

// packagedOutcome returns the verdict and codes of one strict run, and what it printed.
func packagedOutcome(home string, args ...string) (outcome, printed string) {
	args = append(args, "--json", "--strict", "--show-paths", "--timeout=2m")
	out, _ := commandIn(home, filepath.Join(stage, "bin", "selfcheck"), args...).CombinedOutput()
	var pack struct {
		Verdict   string
		Anomalies []struct{ Code string }
	}
	if json.Unmarshal(out, &pack) != nil {
		return "no pack", string(out)
	}
	outcome = pack.Verdict
	for _, anomaly := range pack.Anomalies {
		outcome += ":" + anomaly.Code
	}
	return outcome, string(out)
}

// dpkgFindsChange reports whether dpkg itself finds a changed file in one of the
// packages. Machine images do patch some, such as pip's certificates.
func dpkgFindsChange(site string, modules []string) bool {
	return slices.ContainsFunc(modules, func(module string) bool {
		dir := filepath.Join(site, module)
		owners, _ := exec.Command("dpkg", "--search", dir).Output() // a single file is no directory, and has no owner here
		packages, _, found := strings.Cut(string(owners), ": ")
		if !found {
			return false
		}
		changed, _ := exec.Command("dpkg", append([]string{"--verify"}, strings.Split(packages, ", ")...)...).Output()
		return strings.Contains(string(changed), dir+"/")
	})
}

// TestRealPackages asks about every distribution that conda and dpkg installed.
func TestRealPackages(t *testing.T) {
	tools := toolsDir(t)
	for name, in := range map[string]struct{ python, site string }{
		"backends": {tools + "/backends/bin/python", tools + "/backends/lib/python3.13/site-packages"},
		"poetry":   {tools + "/poetry/bin/python", tools + "/poetry/lib/python3.13/site-packages"},
		"debian":   {"/usr/bin/python3", "/usr/lib/python3/dist-packages"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// A venv's path leaves out what pip has put in /usr/local.
			home := t.TempDir()
			if out, err := commandIn(home, in.python, "-B", "-m", "venv", "--without-pip", "v").CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			overwrite(t, filepath.Join(files.Host().Glob(home, "v/lib/python3*/site-packages")[0], "packages.pth"), in.site)
			out, err := commandIn(home, "v/bin/python", "-B", "-c", listDistributions, in.site).Output()
			if err != nil || len(out) == 0 {
				t.Fatalf("no distributions: %v", err)
			}
			modules := 0
			for line := range strings.Lines(string(out)) {
				names := strings.Fields(line)
				// With no source, an intact copy is unknown and nothing else.
				got, pack := packagedOutcome(home, "fresh", names[0], "--python", "v")
				want := "unknown:nothing-to-compare"
				if name == "debian" && dpkgFindsChange(in.site, names[1:]) {
					want = "fail:record-mismatch"
				}
				if got != want || len(names) > 1 && !strings.Contains(pack, "files intact") {
					t.Errorf("fresh %s: %s\n%s", names[0], got, pack)
				}
				for _, module := range names[1:] {
					modules++
					if got, pack := packagedOutcome(home, "import", module, "--python", "v"); got != "pass" {
						t.Errorf("import %s: %s\n%s", module, got, pack)
					}
				}
			}
			t.Logf("%d distributions, %d modules", strings.Count(string(out), "\n"), modules)
		})
	}
}

// TestRealPackagesEdited edits a copy of a real package that lies beside a copy of its manager's records.
func TestRealPackagesEdited(t *testing.T) {
	const conda, debian = "lib/python3.13/site-packages/", "usr/lib/python3/dist-packages/"
	for name, in := range map[string]struct{ root, site, module, records string }{
		"conda":          {toolsDir(t) + "/backends", conda, "gunicorn", "conda-meta/gunicorn-*"},
		"conda egg-info": {toolsDir(t) + "/backends", conda, "setuptools", "conda-meta/setuptools-*"},
		"debian":         {"/", debian, "setuptools", "var/lib/dpkg/info/python3-setuptools.*"},
	} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			script := `cp -r --parents $1$2* $3 "$0" && /usr/bin/python3 -B -m venv --without-pip "$0/v"`
			duplicate := exec.Command("sh", "-c", script, home, in.site, in.module, in.records)
			duplicate.Dir = in.root
			if out, err := duplicate.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			site := filepath.Join(home, in.site)
			overwrite(t, filepath.Join(files.Host().Glob(home, "v/lib/python3*/site-packages")[0], "packages.pth"), site)
			want := func(assertion, outcome string) {
				t.Helper()
				if got, pack := packagedOutcome(home, assertion, in.module, "--python", "v"); got != outcome {
					t.Errorf("%s: %s, want %s\n%s", assertion, got, outcome, pack)
				}
			}
			want("import", "pass")
			overwrite(t, filepath.Join(site, in.module, "__init__.py"), "EDITED = 1\n")
			want("import", "fail:record-mismatch")
			want("fresh", "fail:record-mismatch")
		})
	}
}

func overwrite(t *testing.T, file, text string) {
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
