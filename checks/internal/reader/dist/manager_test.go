package dist

import (
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"selfcheck/internal/files"
)

func lay(t *testing.T, root string, contents map[string]string) {
	for name, text := range contents {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func wantAltered(t *testing.T, d *Dist, want map[string]bool) {
	t.Helper()
	for rel, altered := range want {
		file := filepath.Join(d.Site, rel)
		if got, err := d.Altered(file); got != altered || err != nil || !d.Lists(file) {
			t.Errorf("%s: altered is %v, %v; listed is %v", rel, got, err, d.Lists(file))
		}
	}
}

func TestCondasHashesHoldUntilPipInstallsOverThem(t *testing.T) {
	const info, record = "acme-1.dist-info", "acme/a.py," + emptyBase64 + ",0\nacme-1.dist-info/RECORD,,\n"
	for _, packed := range []string{"lib/python3.13/site-packages", "site-packages"} {
		root := t.TempDir()
		site := filepath.Join(root, "lib/python3.13/site-packages")
		lay(t, site, map[string]string{
			info + "/METADATA": "Name: acme\nVersion: 1\n", info + "/INSTALLER": "pip", info + "/RECORD": record,
			"acme/a.py": "patched", "acme/b.py": "edited", "acme/c.py": "relocated",
		})
		lay(t, root, map[string]string{"conda-meta/other-name-1-0.json": fmt.Sprintf(`{"paths_data": {"paths": [
			{"_path": "%[1]s/%[2]s/METADATA"}, {"_path": "%[1]s/%[2]s/RECORD", "sha256": "%[3]x"},
			{"_path": "%[1]s/acme/a.py", "sha256": "%[3]x", "sha256_in_prefix": "%[4]x"},
			{"_path": "%[1]s/acme/b.py", "sha256": "%[4]x"},
			{"_path": "%[1]s/acme/c.py", "sha256": "%[4]x", "prefix_placeholder": "/build"}]}}`,
			packed, info, sha256.Sum256([]byte(record)), sha256.Sum256([]byte("patched")))})
		wantAltered(t, load(files.Host(), site, info), map[string]bool{"acme/a.py": false, "acme/b.py": true, "acme/c.py": false})

		lay(t, site, map[string]string{info + "/RECORD": record + "acme/d.py,,\n", "acme/a.py": ""})
		d := load(files.Host(), site, info)
		wantAltered(t, d, map[string]bool{"acme/a.py": false})
		if d.Installer != "pip" {
			t.Errorf("installed by %s", d.Installer)
		}
	}
}

func TestCondasHashesSettleWhatRecordDoesNotVouchFor(t *testing.T) {
	const info, packed = "acme-1.dist-info", "lib/python3.13/site-packages"
	root := t.TempDir()
	site := filepath.Join(root, packed)
	record := ""
	for _, name := range []string{"intact", "patched", "edited", "dropped"} {
		record += "acme/" + name + ".py," + emptyBase64 + ",0\n"
	}
	lay(t, site, map[string]string{
		info + "/METADATA": "Name: acme\nVersion: 1\n", info + "/INSTALLER": "conda", info + "/RECORD": record,
		"acme/intact.py": "", "acme/patched.py": "patched", "acme/edited.py": "edited", "acme/added.py": "edited",
	})
	lay(t, root, map[string]string{"conda-meta/acme-1-0.json": fmt.Sprintf(`{"depends": ["files"], "files": [
		"%[1]s/%[2]s/METADATA", "%[1]s/acme/intact.py", "%[1]s/acme/patched.py", "%[1]s/acme/edited.py", "%[1]s/acme/added.py"],
		"paths_data": {"paths": [{"_path": "%[1]s/acme/patched.py", "sha256": "%[3]x"},
		{"_path": "%[1]s/acme/edited.py", "sha256": "%[3]x"}, {"_path": "%[1]s/acme/added.py", "sha256": "%[3]x"}]}}`,
		packed, info, sha256.Sum256([]byte("patched")))})
	d := load(files.Host(), site, info)
	wantAltered(t, d, map[string]bool{"acme/intact.py": false, "acme/patched.py": false, "acme/edited.py": true, "acme/added.py": true})
	if d.Lists(filepath.Join(site, "acme/dropped.py")) || d.Patched() {
		t.Errorf("the package's list was not adopted: %v", d.Record)
	}
}

func TestDpkgsHashesHoldAcrossSplitPackages(t *testing.T) {
	const packed = "usr/lib/python3/dist-packages"
	root := t.TempDir()
	site := filepath.Join(root, packed)
	sums := func(rels ...string) (text string) {
		for _, rel := range rels {
			text += fmt.Sprintf("%x  %s/%s\n", md5.Sum([]byte("packed")), packed, rel)
		}
		return text
	}
	lay(t, site, map[string]string{
		"acme-1.egg-info/PKG-INFO": "Name: acme\nVersion: 1\n", "acme-1.egg-info/top_level.txt": "acme\nhelper\n",
		"acme/a.py": "packed", "acme/b.py": "edited", "acme/diverted.py": "another's", "helper/a.py": "edited",
	})
	lay(t, root, map[string]string{
		"var/lib/dpkg/info/unlike.md5sums": sums("acme-1.egg-info/PKG-INFO", "acme/a.py", "acme/b.py", "acme/diverted.py", "sibling.py"),
		"var/lib/dpkg/info/parts.md5sums":  sums("helper/a.py", "acme/plugin.py"),
		"var/lib/dpkg/diversions":          "/" + packed + "/acme/diverted.py\n/elsewhere\nparts\n",
	})
	d := load(files.Host(), site, "acme-1.egg-info")
	wantAltered(t, d, map[string]bool{"acme/a.py": false, "acme/b.py": true, "acme/diverted.py": false, "helper/a.py": true})
	if d.Claims("sibling") || !d.ManagerLists(filepath.Join(site, "acme/plugin.py")) || d.ManagerLists(filepath.Join(site, "acme/stray.py")) {
		t.Errorf("wrong owners in %v", d.Record)
	}
}
