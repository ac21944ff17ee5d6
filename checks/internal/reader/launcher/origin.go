package launcher

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
	"io"
	"path"
	"path/filepath"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
)

// readJSON leaves the value as it is when the file is absent or damaged.
func readJSON(fsys *files.FS, file string, value any) bool {
	text, err := fsys.Read(file)
	return err == nil && json.Unmarshal(text, value) == nil
}

// allows reports whether an install is one that the spec could have made.
func (s Spec) allows(d *dist.Dist) bool {
	switch {
	case s.Name != "" && !pyname.Same(s.Name, d.Name):
		return false
	case s.URL != "":
		revision := s.Ref == d.Ref
		if s.Version != "" {
			revision = strings.HasPrefix(d.Commit, s.Version)
		}
		return revision && sameRepository(s.URL, d.URL) && path.Clean(s.Subdirectory) == path.Clean(d.Subdirectory)
	case s.Local != "":
		return d.Kind != dist.FromGit && d.Files.Same(dist.LocalPath(d.URL), s.Local)
	case d.URL != "":
		return false
	}
	return s.allowsVersion(d.Version)
}

func sameRepository(a, b string) bool {
	bare := func(url string) string {
		_, rest, _ := strings.Cut(url, "://")
		return strings.TrimSuffix(path.Clean(withoutUserInfo(rest)), ".git")
	}
	return b != "" && bare(a) == bare(b)
}

// uvRebuilds reports whether uv would build a local source again. It goes by
// the change time of an archive or of the project's settings, never by its code.
// A project with keys of its own is not judged here.
func uvRebuilds(d *dist.Dist, source string) bool {
	var noted struct {
		Timestamp *struct {
			Seconds int64 `json:"secs_since_epoch"`
			Nanos   int64 `json:"nanos_since_epoch"`
		}
	}
	if !readJSON(d.Files, filepath.Join(d.Dir, "uv_cache.json"), &noted) || noted.Timestamp == nil || hasCacheKeys(d.Files, source) {
		return false
	}
	keys := []string{source}
	if d.Files.IsDir(source) {
		keys = []string{filepath.Join(source, "pyproject.toml"), filepath.Join(source, "setup.py"), filepath.Join(source, "setup.cfg")}
	}
	for _, key := range keys {
		if changed, err := d.Files.Changed(key); err == nil && changed.After(time.Unix(noted.Timestamp.Seconds, noted.Timestamp.Nanos)) {
			return true
		}
	}
	return false
}

func hasCacheKeys(fsys *files.FS, source string) bool {
	settings, _ := tomlfile.Read(fsys, filepath.Join(source, "pyproject.toml")) // a broken one sets none
	return settings.Table("tool", "uv")["cache-keys"] != nil
}

// archiveChanged holds a local wheel against the digest that pip recorded for it.
func archiveChanged(d *dist.Dist, archive string) bool {
	if d.ArchiveSHA256 == "" {
		return false
	}
	sum := digest(d.Files, archive, sha256.New())
	return sum != nil && hex.EncodeToString(sum) != d.ArchiveSHA256
}

// digest returns nil for a file that cannot be read.
func digest(fsys *files.FS, file string, h hash.Hash) []byte {
	f, _, err := fsys.Open(file)
	if err != nil {
		return nil
	}
	defer f.Close()
	if _, err := io.Copy(h, f); err != nil {
		return nil
	}
	return h.Sum(nil)
}
